// Cuts a soft-edged hole through whatever stands between the camera and what a mode keeps in sight.
import { Vector4, type IUniform, type Material } from 'three';
import { modeOf, type State } from '../../store';

// It works in view space, where the camera is at the origin.
const FADE = /* glsl */ `
  #ifdef FADES
    vec3 subjectCentre = (viewMatrix * vec4(sightSphere.xyz, 1.0)).xyz;
    float subjectRadius = sightSphere.w;
    float subjectMeters = length(subjectCentre);
    vec3 sightLine = subjectCentre / subjectMeters;
    float alongMeters = dot(-vViewPosition, sightLine);
    float asideMeters = distance(-vViewPosition, alongMeters * sightLine);
    float holeRadius = subjectRadius * mix(0.5, 1.35, alongMeters / subjectMeters);
    float inHole = 1.0 - smoothstep(0.78, 1.0, asideMeters / holeRadius);
    float inFront = smoothstep(0.3, 0.6, (subjectMeters - alongMeters) / subjectRadius);
    // A floor or a bridge under the subject hides nothing, unless the camera is under it too.
    float worldY = cameraPosition.y + dot(-vViewPosition, viewMatrix[1].xyz);
    float floorY = min(sightSphere.y - 0.72 * subjectRadius, cameraPosition.y - 0.5);
    float aboveFloor = smoothstep(0.0, 0.1 * subjectRadius, worldY - floorY);
    // Jimenez's interleaved gradient noise, which dithers evenly.
    float threshold = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    if (inHole * inFront * aboveFloor > threshold) discard;
  #endif`;

/** For a lit material whose uniforms include a Sight's. The hole is there while its FADES feature is on. Shadows stay whole. */
export function withSightFade<Kind extends Material>(material: Kind): Kind {
  const compile = material.onBeforeCompile.bind(material);
  material.onBeforeCompile = (shader, renderer) => {
    compile(shader, renderer);
    const marker = '#include <clipping_planes_fragment>';
    shader.fragmentShader = `uniform vec4 sightSphere;\n${shader.fragmentShader.replace(marker, `${FADE}\n${marker}`)}`;
  };
  return material;
}

export interface Sight {
  readonly uniforms: Record<string, IUniform>;
  /** Whether there is anything to keep in sight. */
  sync(state: State): boolean;
}

export function createSight(): Sight {
  const sphere = new Vector4();
  return {
    uniforms: { sightSphere: { value: sphere } },
    sync(state) {
      const subject = modeOf(state).keepsInSight?.(state);
      if (subject) sphere.set(subject.centre.x, subject.centre.y, subject.centre.z, subject.radiusMeters);
      return subject !== undefined;
    },
  };
}
