// Numbers as people read them.

const WHOLE_NUMBERS = new Intl.NumberFormat("en-GB");

export const whole = (count) => WHOLE_NUMBERS.format(count);

export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const shortened = (name, most = 26) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);

const withMinus = (text) => text.replaceAll("-", "−");

export const fixed = (value) => withMinus((Math.abs(value) < 5e-5 ? 0 : value).toFixed(4));

/** A change with its sign. A large network's are tiny, and would read as zero to four decimals. */
export function signed(value) {
  if (Math.abs(value) < 1e-15) return "0";
  const size = Math.abs(value);
  const digits = size < 1e-5 ? size.toExponential(1) : size.toFixed(size < 1e-3 ? 6 : 4);
  return withMinus((value > 0 ? "+" : "-") + digits);
}

export const brief = (value) =>
  withMinus(value && Math.abs(value) < 9e-4 ? value.toExponential(0) : String(Number(value.toPrecision(2))));
