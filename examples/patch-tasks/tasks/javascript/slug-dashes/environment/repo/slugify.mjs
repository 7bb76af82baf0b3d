/** Makes a title safe to use in a URL. */
export function slugify(title) {
  const lower = title.toLowerCase();
  return lower.replace(/[^a-z0-9]/g, "-");
}
