/** Stretches a square of side 2 over the screen, behind everything, and tells each pixel which way it looks. */
export const SKY_VERTEX_GLSL = /* glsl */ `
  uniform mat4 screenToDirection;
  varying vec3 vDirection;
  void main() {
    vDirection = (screenToDirection * vec4(position.xy, 0.0, 1.0)).xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`;
