// Numbers as people read them.

const WHOLE_NUMBERS = new Intl.NumberFormat("en-GB");

export const whole = (count) => WHOLE_NUMBERS.format(count);

export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const shortened = (name, most = 26) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);
