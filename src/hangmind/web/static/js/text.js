// Text in the reader's language. `tr` and `trPlural` mark messages as their Python namesakes do.

import { settings } from "./settings.js";

const { code, messages, plural_forms: pluralForms } = settings.translation;

/** The language of the screens, which need not be that of the words. */
export const locale = code;

export const number = (value) => value.toLocaleString(locale);

export const percent = (share, digits = 0) =>
  share.toLocaleString(locale, { style: "percent", maximumFractionDigits: digits });

/** A date such as `2026-12-25`, without its year. */
export const dayName = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(locale, { day: "numeric", month: "long" });

function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    if (Array.isArray(value)) return new Intl.ListFormat(locale).format(value.map(String));
    if (typeof value === "number") return number(value);
    // Isolated, a right-to-left phrase keeps its punctuation at its own end.
    return value?.length > 1 && /[\u0590-\u08ff]/.test(value) ? `\u2068${value}\u2069` : value;
  });
}

export function tr(message, values = {}) {
  return filled(messages[message]?.[0] ?? message, values);
}

export function trPlural(singular, plural, count, values = {}) {
  const text = messages[singular]?.[pluralForms[Math.min(count, 100 + (count % 100))]];
  return filled(text ?? (count === 1 ? singular : plural), { ...values, count });
}

/** Capitals, one for each character, as the server writes them: ß and Georgian stay as they are. */
export function capitals(text, language) {
  const capital = (small) =>
    /\p{Script=Georgian}/u.test(small) ? small : small.toLocaleUpperCase(language || "en");
  return [...text].map((small) => (capital(small).length === 1 ? capital(small) : small)).join("");
}
