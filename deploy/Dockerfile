# From the root of the repository: docker build -f deploy/Dockerfile -t namespread:0.2.0 .
FROM node:24-slim AS build
WORKDIR /app
RUN npm install --global pnpm@12.31.0
COPY . .
RUN pnpm install --frozen-lockfile --ignore-scripts \
  && pnpm build \
  && rm -rf node_modules \
  && pnpm install --frozen-lockfile --ignore-scripts --prod

FROM node:24-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/LICENSE /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
USER 1000:1000
ENTRYPOINT ["node", "/app/dist/cli/bin.js"]
