import * as z from "zod";

// Otherwise zod tries `new Function`, which the page's security policy refuses and reports.
// Import this first: some schemas are made as their modules load.
z.config({ jitless: true });
