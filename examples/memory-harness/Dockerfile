ARG NODE_IMAGE=node:22-slim
FROM $NODE_IMAGE
WORKDIR /app
COPY . .
EXPOSE 8080
CMD ["node", "start.js"]
