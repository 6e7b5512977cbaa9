/** The colour of water by its depth, which the globe and a level that was cut from it share. `ocean` is the open sea's. */
export const SEA_GLSL = /* glsl */ `
  vec3 seaColour(vec3 ocean, float depth) {
    vec3 shelf = ocean * vec3(1.4, 2.3, 1.8);
    vec3 shallows = mix(shelf, sqrt(ocean) * vec3(1.3, 2.3, 1.15), 0.85);
    vec3 deep = ocean * mix(0.55, 1.1, 2500.0 / (2500.0 + depth));
    return mix(mix(deep, shelf, exp(-depth / 130.0)), min(shallows, 1.0), exp(-depth / 5.0));
  }
`;
