export { KINDS as OUR_KINDS } from "./crds.ts";
export { GROUP as OUR_GROUP } from "./schemas.ts";
