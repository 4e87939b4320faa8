/** Numbers as people type and read them. */
import { language, t } from "./words.js";

const MOST_EXPONENT = 64n;
const plain = new Intl.NumberFormat(language);
const brief = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 });
const scientific = new Intl.NumberFormat(language, {
  notation: "scientific",
  maximumSignificantDigits: 3,
});

/** @param {bigint | number | string} count */
export const inFull = (count) => plain.format(BigInt(count));

/** @param {number} amount */
export const inDecimals = (amount) => plain.format(amount);

/** @param {number} amount */
export const inBrief = (amount) => (amount < 1e15 ? brief : scientific).format(amount);

/**
 * Reads 1000, 1,000, 2.5e3 or 2^40 exactly.
 * @param {string} text
 * @returns {bigint | null}
 */
export function parseCount(text) {
  const bare = text.replace(/[\s_]|,(?=\d{3}(?![\d\se]))/gi, "").replace(",", ".");
  const power = /^(\d{1,19})\^(\d+)$/.exec(bare);
  if (power) return BigInt(power[2]) > MOST_EXPONENT ? null : BigInt(power[1]) ** BigInt(power[2]);
  const decimal = /^(\d+)(?:\.(\d+))?(?:e\+?(\d{1,2}))?$/i.exec(bare);
  if (!decimal) return null;
  const [, whole, fraction = "", exponent = "0"] = decimal;
  const zeros = Number(exponent) - fraction.length;
  return zeros < 0 ? null : BigInt(whole + fraction) * 10n ** BigInt(zeros);
}

/**
 * @template {bigint | number} T
 * @param {T} value
 * @param {T} least
 * @param {T} most
 */
export function clamp(value, least, most) {
  return value < least ? least : value > most ? most : value;
}

/** @param {number} bytes */
export function inBytes(bytes) {
  return bytes < 2 ** 20
    ? t("{0} KiB", inBrief(bytes / 2 ** 10))
    : t("{0} MiB", inBrief(bytes / 2 ** 20));
}
