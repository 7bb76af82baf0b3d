// Builds, and then dies as it starts.
throw new Error("The weights file is missing.");
