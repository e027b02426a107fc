// Fills in phrases, such as "{0} takes {1} {1|card|cards}.", as docs/language.md says under "Plurals".

const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** @param {string} tag */
function pluralRules(tag) {
  try {
    return new Intl.PluralRules(tag);
  } catch {
    // A game may give its language any name.
    return new Intl.PluralRules("en");
  }
}

/**
 * Gives the function that says a phrase by its key, with its arguments.
 * @param {Record<string, string>} phrases
 * @param {string} tag Their language.
 */
export function speaker(phrases, tag) {
  const rules = pluralRules(tag);
  /** @param {number[]} counts */
  const categoriesOf = (counts) => {
    const used = new Set(counts.map((it) => String(rules.select(it))));
    return CATEGORIES.filter((it) => used.has(it));
  };
  const small = [...Array(102).keys()];
  // Some languages have a form only for millions, which a phrase may leave out.
  const [common, all] = [categoriesOf(small), categoriesOf([...small, 1e6])];
  /**
   * @param {number} count
   * @param {string[]} forms
   */
  const choose = (count, forms) => {
    const categories = forms.length > 2 ? all : common;
    if (categories.length === forms.length) return forms[categories.indexOf(rules.select(count))];
    return count === 1 ? forms[0] : forms[forms.length - 1];
  };
  return (/** @type {string} */ key, /** @type {(string | number)[]} */ ...values) =>
    (Object.hasOwn(phrases, key) ? phrases[key] : key).replace(
      /\{\{|\}\}|\{(\d+)(?:\|([^{}]*))?\}/g,
      (piece, index, forms) => {
        if (index === undefined) return piece[0];
        const value = values[Number(index)] ?? "";
        return forms === undefined ? String(value) : choose(Number(value), forms.split("|"));
      },
    );
}
