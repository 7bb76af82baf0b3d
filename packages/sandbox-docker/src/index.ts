export { dockerSandbox, type DockerSandboxOptions } from "./docker-sandbox.js";
