ARG NODE_IMAGE=node:22-slim
FROM $NODE_IMAGE
WORKDIR /app
COPY . .
CMD ["node", "detect.mjs"]
