ARG TASK_IMAGE=node:22-bookworm
FROM $TASK_IMAGE
WORKDIR /app
COPY repo/ ./
