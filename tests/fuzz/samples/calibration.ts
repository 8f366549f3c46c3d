import { a } from "./const CREATOR_CALIBRATION";
const pattern = /[/"]const CREATOR_CALIBRATION/g, half = `${a / 2}`;
/* The table. */
export const CREATOR_CALIBRATION: Readonly<{ gains: Record<string, number> }> = Object.freeze({
  fitted: "one \"A\" " + 'two\u0021', // when
  gains: Object.freeze({ Main_Face: 1.25, "Fill_Base": .35e0 }) as Gains,
  exposure: +1,
  yawOffset: -10,
});
