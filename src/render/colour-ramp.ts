import { Color } from 'three';

/** A GLSL vec3 of a colour as it is displayed. */
export function displayGlsl(colour: string | number): string {
  const { r, g, b } = new Color(colour).convertLinearToSRGB();
  return `vec3(${[r, g, b].map((channel) => channel.toFixed(5)).join()})`;
}

/** A GLSL function from 0 to 1 through these colours, as they are displayed. */
export function rampGlsl(name: string, colours: readonly string[]): string {
  const mixed = colours
    .slice(1)
    .reduce(
      (below, colour, index) => `mix(${below}, ${displayGlsl(colour)}, saturate(at - ${index}.0))`,
      displayGlsl(colours[0]!),
    );
  return `vec3 ${name}(float share) { float at = share * ${colours.length - 1}.0; return ${mixed}; }`;
}
