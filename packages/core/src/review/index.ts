export { planFromBase, type BasePlanOptions } from "./base/plan-from-base.ts";
export { countChanges, type ChangeClass } from "./classes.ts";
export { review, type Finding, type ReviewOptions, type ReviewSection } from "./findings.ts";
export { formatMarkdown, type MarkdownOptions } from "./markdown.ts";
