// Django's JavaScript catalogue, with the values filled in. `makemessages` finds these two names.

/** @typedef {Record<string, string | number>} Values */
const { django } = /** @type {any} */ (globalThis);

/**
 * @param {string} text
 * @param {Values} [values]
 * @returns {string}
 */
export function gettext(text, values = {}) {
  return django.interpolate(django.gettext(text), values, true);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count fills in %(count)s
 * @param {Values} [values]
 * @returns {string}
 */
export function ngettext(one, many, count, values = {}) {
  return django.interpolate(django.ngettext(one, many, count), { count: numberText(count), ...values }, true);
}

/** @param {number} number written as in pages */
export function numberText(number) {
  return number.toLocaleString("en").replaceAll(",", django.get_format("THOUSAND_SEPARATOR"));
}
