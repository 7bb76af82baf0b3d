# Built from the top of a checkout: docker build -f examples/unattended-subnet/Dockerfile .
FROM node:22-bookworm AS build
WORKDIR /tallyproof
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/tallyproof /tmp/tallyproof-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/tallyproof /opt/tallyproof
ENV PATH=/opt/tallyproof/bin:$PATH
USER node
WORKDIR /subnet
HEALTHCHECK --start-period=1m CMD ["node", "-e", "fetch('http://127.0.0.1:8470/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["tallyproof"]
