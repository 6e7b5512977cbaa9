// What is drawn from the textures of fly nodes: the lift map, the model gap and the lurches on the ground, the sheet and the markers.
import { displayGlsl, rampGlsl } from '../../render/colour-ramp';
import type { GroundOverlay, GroundPatches } from '../../terrain/page-extensions';
import type { StageContext } from '../../ui/page';
import {
  DIFFERENCE_COLOURS,
  FULL_DIFFERENCE_CELLS,
  FULL_LIFT_CELLS,
  LIFT_COLOURS,
  LURCH_COLOURS,
  SLOPE_TOLERANCE,
  type Airspace,
} from '../core';
import { airspaceOf, LURCH_CARD, lurchLimitOf, OVERLAY_COMMANDS } from '../model';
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
  // The steepest slope that is not a lurch, or 0 while the overlay is off.
  uniform float lurchLimit;
  ${rampGlsl('liftColour', LIFT_COLOURS)}
  ${rampGlsl('lurchColour', LURCH_COLOURS)}

  // The same as facetSlopes in the core. The surface is level outside the outermost nodes.
  float facetSlope(vec2 grid) {
    vec2 facet = floor(0.5 * (grid - 1.0));
    if (any(lessThan(facet, vec2(0.0))) || any(greaterThanEqual(facet, lastNode()))) return 0.0;
    vec2 south = vec2(nodeHeight(facet), nodeHeight(facet + vec2(1.0, 0.0)));
    vec2 north = vec2(nodeHeight(facet + vec2(0.0, 1.0)), nodeHeight(facet + 1.0));
    if (!isKnown(min(min(south.x, south.y), min(north.x, north.y)))) return 0.0;
    float eastward = max(abs(south.y - south.x), abs(north.y - north.x));
    float northward = max(abs(north.x - south.x), abs(north.y - south.y));
    return length(vec2(eastward, northward)) / (2.0 * cellMeters);
  }

  vec3 withLurches(vec3 colour, vec2 grid, float shade) {
    float excess = facetSlope(grid) / lurchLimit - 1.0;
    return excess > 0.0 ? mix(colour, shade * lurchColour(excess), 0.62) : colour;
  }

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
    if (!showsLiftMap && modelGapSign == 0.0 && lurchLimit == 0.0) return colour;
    vec2 grid = gridOf(place.xz);
    float fly = flyHeight(grid);
    if (showsLiftMap && isKnown(fly)) {
      float lift = fly - (isGround ? groundHeight(grid) : place.y);
      colour = mix(colour, shade * liftColour(lift / (${FULL_LIFT_CELLS.toFixed(1)} * cellMeters)), 0.82);
    }
    if (modelGapSign != 0.0) colour = withModelGap(colour, grid, fly);
    if (lurchLimit > 0.0) colour = withLurches(colour, grid, shade);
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
  const lurchLimit = { value: 0 };
  const nodeUniforms = { ...stage.terrainUniforms, ...nodes.uniforms };
  const sheet = createFlySheet(patches, nodeUniforms);
  const drawMarkers = createFlyNodesView(stage, nodeUniforms);
  stage.scene.add(sheet);

  return {
    commands: OVERLAY_COMMANDS,
    legends: LEGENDS,
    glsl: TINTS_GLSL,
    tintFunction: 'withFlyTints',
    uniforms: { ...nodes.uniforms, ...otherNodes.uniforms, showsLiftMap, modelGapSign, lurchLimit },
    isTinting: (state) => state.ui.showsLiftMap || state.ui.showsModelGap || LURCH_CARD.isOpen(state),
    isDrawingPatches: ({ ui }) => ui.showsFlySurface,
    view(frame) {
      const { level, ui } = frame;
      const airspace = airspaceOf(level);
      const needsNodes =
        ui.showsFlyNodes || ui.showsFlySurface || ui.showsLiftMap || ui.showsModelGap || ui.showsLurches;
      const engineSign = airspace.rules.model === 'engine' ? 1 : -1;
      nodes.sync(level.id, needsNodes ? airspace : undefined);
      otherNodes.sync(level.id, ui.showsModelGap ? withOtherModel(airspace) : undefined);
      showsLiftMap.value = ui.showsLiftMap;
      modelGapSign.value = ui.showsModelGap ? engineSign : 0;
      lurchLimit.value = LURCH_CARD.isOpen(frame) ? lurchLimitOf(frame) + SLOPE_TOLERANCE : 0;
      sheet.visible = ui.showsFlySurface;
      drawMarkers(frame);
    },
  };
}
