export const number = (count) => count.toLocaleString("en");

export const counted = (count, singular, plural = `${singular}s`) =>
  `${number(count)} ${count === 1 ? singular : plural}`;

export const percent = (share) => `${Math.round(100 * share)}%`;

/** Capitals, one for each character, as the server writes them: ß stays ß. */
export function capitals(text, language) {
  const capital = (small) => small.toLocaleUpperCase(language || "en");
  return [...text].map((small) => (capital(small).length === 1 ? capital(small) : small)).join("");
}
