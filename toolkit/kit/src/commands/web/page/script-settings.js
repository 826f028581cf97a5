// A page cannot change its circuit, so it plays only a script whose settings give that circuit.

const ANOTHER_PAGE = "make a page with `web --script`";
const SWITCH_WORDS = new Map(
  Object.entries({ true: 1, on: 1, yes: 1, 1: 1, false: 0, off: 0, no: 0, 0: 0 }),
);

/** @typedef {Map<string, {value: string, line: number}>} Choices The last for each name. */

/** Throws for the first that differs. As in `dino sim`, what a script leaves out has its default.
 * @param {Choices} choices
 * @param {Description} description
 */
export function checkSettings(choices, { settings, presets, setLines }) {
  const own = new Map(setLines);
  const preset = presets.length > 0 ? choices.get("preset") : undefined;
  const implied = new Map(preset && changesOf(preset, presets));
  const inOrder = [...choices].sort(([, one], [, other]) => one.line - other.line);
  for (const [name, choice] of inOrder.filter(([, choice]) => choice !== preset)) {
    const refusal = (/** @type {string} */ why) => new Error(`line ${choice.line}: ${why}`);
    const setting = settings.find((it) => it.name === name);
    if (settings.length === 0) throw refusal("this design has no settings; remove this line");
    if (!setting) {
      const names = settings.map((it) => it.name).join(", ");
      throw refusal(`there is no setting \`${name}\`; the settings are ${names}`);
    }
    const value = own.get(name) ?? setting.usual;
    if (!agree(setting, value, choice.value)) {
      const remedy = `this page has ${value}. For ${setting.range}, ${ANOTHER_PAGE}`;
      throw refusal(`${name} cannot be \`${choice.value.slice(0, 40)}\`; ${remedy}`);
    }
  }
  for (const setting of settings.filter(({ name }) => !choices.has(name))) {
    const { name, usual } = setting;
    const [value, meant] = [own.get(name) ?? usual, implied.get(name) ?? usual];
    if (!agree(setting, value, meant)) {
      const remedy = `add \`set ${name} ${value}\`, or ${ANOTHER_PAGE}`;
      throw new Error(`this script is for ${name} ${meant}, and this page has ${value}; ${remedy}`);
    }
  }
}

/**
 * @param {{value: string, line: number}} choice
 * @param {Description["presets"]} presets
 */
function changesOf({ value, line }, presets) {
  const found = presets.find(([name]) => name.toLowerCase() === value.trim().toLowerCase());
  if (found) return found[1];
  const names = presets.map(([name]) => name).join(", ");
  throw new Error(`line ${line}: there is no preset \`${value.trim()}\`; choose one of ${names}`);
}

/** Whether two values of a setting give the same game.
 * @param {Setting} setting
 * @param {string} one
 * @param {string} other
 */
function agree({ isArt, isSwitch }, one, other) {
  const [first, second] = [one, other].map((value) => {
    const word = value.trim().toLowerCase();
    if (isSwitch) return SWITCH_WORDS.get(word);
    return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(word) ? Number(word) : word;
  });
  return isArt || first === second;
}
