// Prints plurals.txt from the CLDR data of the Node.js that runs it: node plurals.mjs > plurals.txt
/** @type {Intl.LDMLPluralRule[]} */
const order = ["zero", "one", "two", "few", "many", "other"];
const large = [1000, 1001, 1002, 1011, 20000, 21000, 40000, 100000, 1000000, 1000001, 1100000, 2000000];
const numbers = [...Array(225).keys(), 300, 800, ...large];

const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((one) => letters.map((other) => one + other));
const triples = pairs.flatMap((pair) => letters.map((last) => pair + last));
const tags = Intl.PluralRules.supportedLocalesOf([...pairs, ...triples, "pt-PT"]);

const families = new Map();
for (const tag of tags.sort()) {
  const rules = new Intl.PluralRules(tag);
  const categories = numbers.map((number) => rules.select(number));
  const used = order.filter((category) => categories.includes(category));
  const forms = categories.map((category) => used.indexOf(category)).join("");
  families.set(forms, [...(families.get(forms) ?? []), tag]);
}
console.log(`# CLDR ${process.versions.cldr}. The numbers; then languages, and the form that each number takes in them.`);
console.log(numbers.join(" "));
for (const [forms, family] of families) console.log(`${family.join(" ")}: ${forms}`);
