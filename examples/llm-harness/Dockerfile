ARG NODE_IMAGE=node:22-slim
FROM $NODE_IMAGE
WORKDIR /app
COPY package.json ./
# A build with no network works too, from a base image that has the packages in /node_modules.
RUN test -d /node_modules/openai || npm install --omit=dev --ignore-scripts
COPY . .
EXPOSE 8080
CMD ["node", "start.js"]
