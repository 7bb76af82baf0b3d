// Node 22.18 and later run TypeScript as it is. Older ones need `npm run build` after each edit.
await import(process.features.typescript ? "./src/main.ts" : "./dist/main.js");
