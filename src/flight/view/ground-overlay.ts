// What is drawn from the textures of fly nodes: the lift map and the model gap on the ground, the sheet and the markers.
import { displayGlsl, rampGlsl } from '../../render/colour-ramp';
import type { GroundOverlay, GroundPatches } from '../../terrain/page-extensions';
import type { StageContext } from '../../ui/page';
import { DIFFERENCE_COLOURS, FULL_DIFFERENCE_CELLS, FULL_LIFT_CELLS, LIFT_COLOURS, type Airspace } from '../core';
import { airspaceOf, OVERLAY_COMMANDS } from '../model';
import { LEGENDS } from './legends';
import { createNodeTexture, FLY_NODES_GLSL } from './node-textures';
import { createFlyNodesView } from './nodes';
import { createFlySheet } from './sheet';

const TINTS_GLSL = /* glsl */ `
  ${FLY_NODES_GLSL}
  // The nodes by the model that is not in effect.
  uniform highp sampler2DArray otherFlyMap;
  uniform vec4 otherFlyPages;
  uniform bool showsLiftMap;
  // 1 while the engine model is the one in effect, -1 while it is the other, and 0 while the overlay is off.
  uniform float modelGapSign;
  ${rampGlsl('liftColour', LIFT_COLOURS)}

  float otherNodeHeight(vec2 node) { return valueIn(otherFlyMap, otherFlyPages, min(node, lastNode())).r; }

  vec3 withModelGap(vec3 colour, vec2 grid, float fly) {
    vec2 node = nodeOf(grid);
    float other = blendCorners(otherNodeHeight, node);
    float gap = isKnown(fly) && isKnown(other) ? modelGapSign * (fly - other) / (${FULL_DIFFERENCE_CELLS} * cellMeters) : 0.0;
    vec3 greyed = mix(vec3(dot(colour, vec3(0.25, 0.5, 0.1))), colour, 0.3);
    vec3 tint = gap > 0.0 ? ${displayGlsl(DIFFERENCE_COLOURS.higher)} : ${displayGlsl(DIFFERENCE_COLOURS.lower)};
    return mix(greyed, tint, sqrt(saturate(abs(gap) - 0.002)));
  }

  vec3 withFlyTints(vec3 colour, vec3 place, float shade, bool isGround) {
    if (!showsLiftMap && modelGapSign == 0.0) return colour;
    vec2 grid = gridOf(place.xz);
    float fly = flyHeight(grid);
    if (showsLiftMap && isKnown(fly)) {
      float lift = fly - (isGround ? groundHeight(grid) : place.y);
      colour = mix(colour, shade * liftColour(lift / (${FULL_LIFT_CELLS.toFixed(1)} * cellMeters)), 0.82);
    }
    if (modelGapSign != 0.0) colour = withModelGap(colour, grid, fly);
    return colour;
  }
`;

function withOtherModel(airspace: Airspace): Airspace {
  const { rules } = airspace;
  return { ...airspace, rules: { ...rules, model: rules.model === 'engine' ? 'article' : 'engine' } };
}

export function createFlyOverlay({ stage }: StageContext, patches: GroundPatches): GroundOverlay {
  const nodes = createNodeTexture(stage, 'fly');
  const otherNodes = createNodeTexture(stage, 'otherFly');
  const showsLiftMap = { value: false };
  const modelGapSign = { value: 0 };
  const nodeUniforms = { ...stage.terrainUniforms, ...nodes.uniforms };
  const sheet = createFlySheet(patches, nodeUniforms);
  const drawMarkers = createFlyNodesView(stage, nodeUniforms);
  stage.scene.add(sheet);

  return {
    commands: OVERLAY_COMMANDS,
    legends: LEGENDS,
    glsl: TINTS_GLSL,
    tintFunction: 'withFlyTints',
    uniforms: { ...nodes.uniforms, ...otherNodes.uniforms, showsLiftMap, modelGapSign },
    isTinting: ({ ui }) => ui.showsLiftMap || ui.showsModelGap,
    isDrawingPatches: ({ ui }) => ui.showsFlySurface,
    view(frame) {
      const { level, ui } = frame;
      const airspace = airspaceOf(level);
      const needsNodes = ui.showsFlyNodes || ui.showsFlySurface || ui.showsLiftMap || ui.showsModelGap;
      const engineSign = airspace.rules.model === 'engine' ? 1 : -1;
      nodes.sync(level.id, needsNodes ? airspace : undefined);
      otherNodes.sync(level.id, ui.showsModelGap ? withOtherModel(airspace) : undefined);
      showsLiftMap.value = ui.showsLiftMap;
      modelGapSign.value = ui.showsModelGap ? engineSign : 0;
      sheet.visible = ui.showsFlySurface;
      drawMarkers(frame);
    },
  };
}
