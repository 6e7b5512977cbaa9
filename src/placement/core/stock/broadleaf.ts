// Oaks and birches: a trunk that forks into a crown of leafy clumps.
import { length } from '../../../common/maths';
import { cos, sin } from '../../../common/portable-maths';
import { linearOfHex } from '../../../terrain/core';
import { rampOf, type Shades } from './colours';
import { ball, bearing, crossOf, dotOf, FULL_TURN, GOLDEN_ANGLE, limb, mixed, moved, scaled } from './mesh';
import { TISSUE, unit, UP, type BallGrid, type Roll, type Solid, type Triple, type Vertex } from './mesh';

/** In metres, for the tallest variant. */
export interface Species {
  readonly heightMeters: number;
  readonly crownRadiusMeters: number;
  readonly bareTrunkMeters: number;
  readonly clumpRadiusMeters: number;
  readonly clumpCount: number;
  readonly leafMeters: number;
  readonly trunkRadiusMeters: number;
  /** The trunk's colours, which alternate up its length. */
  readonly bark: readonly [number, number];
  /** Variants take these in turn. */
  readonly foliage: readonly Shades[];
}

interface Clump {
  readonly centre: Triple;
  readonly radius: number;
  /** Added to the exposure of its leaves, so that it stands out from its neighbours. */
  readonly lightness: number;
}

interface Crown {
  readonly centre: Triple;
  readonly radii: Triple;
  readonly clumps: readonly Clump[];
  readonly colourAt: (exposure: number) => Triple;
}

const LEAVES_PER_CLUMP = 64;
const BRANCH_COUNT = 4;
/** Clumps are a little wider than they are tall. */
const CLUMP_FLATNESS = 0.82;
/** A dark ball of this share of the crown's size fills the gaps between the clumps. */
const HEART_SHARE = 0.66;
const ICOSAHEDRON: BallGrid = { rings: 2, sides: 5 };
/** From detail 2 on, one skin stands for the whole crown. */
const SKINS: readonly BallGrid[] = [{ rings: 4, sides: 7 }, ICOSAHEDRON, { rings: 1, sides: 4 }];

function crownOf(species: Species, variant: number, height: number, roll: Roll): Crown {
  const radius = species.crownRadiusMeters * (height / species.heightMeters) * roll(0.9, 1.05);
  const halfHeight = ((height - species.bareTrunkMeters) / 2) * roll(0.95, 1.05);
  const centre = moved([0, height - halfHeight, 0], bearing(roll(0, FULL_TURN)), roll(0.1, 0.5));
  const turn = roll(0, FULL_TURN);
  const clumps = Array.from({ length: species.clumpCount }, (_, index): Clump => {
    const size = species.clumpRadiusMeters * roll(0.75, 1.15) * (height / species.heightMeters);
    const rise = 0.98 - (1.7 * index) / (species.clumpCount - 1);
    const [x, y, z] = scaled(bearing(turn + index * GOLDEN_ANGLE + roll(-0.3, 0.3), rise), roll(0.8, 1.15));
    const offset: Triple = [x * (radius - size), Math.min(y, 0.95) * (halfHeight - size), z * (radius - size)];
    return { centre: moved(centre, offset), radius: size, lightness: roll(-0.08, 0.08) };
  });
  const colourAt = rampOf(species.foliage[variant % species.foliage.length]!);
  return { centre, radii: [radius, halfHeight, radius], clumps, colourAt };
}

/** Foliage is lit as if the whole crown were one soft ball, with a little of each clump's own roundness. */
function foliageAt({ centre, radii, colourAt }: Crown, at: Triple, outward: Triple, lightness: number): Vertex {
  const [x, y, z] = moved(at, centre, -1);
  const inCrown: Triple = [x / radii[0], y / radii[1], z / radii[2]];
  const exposure = 0.06 + 0.5 * length(...inCrown) + 0.2 * inCrown[1] + 0.2 * outward[1] + lightness;
  return { at, normal: unit(moved(moved(inCrown, outward, 0.6), UP, 0.3)), colour: colourAt(exposure) };
}

function onClump({ centre, radius }: Clump, [x, y, z]: Triple): Triple {
  return moved(centre, [x, CLUMP_FLATNESS * y, z], radius);
}

function clumpSolid(crown: Crown, clump: Clump, roll: Roll): Solid {
  return ball(ICOSAHEDRON, roll(0, FULL_TURN), TISSUE.foliage, (direction) =>
    foliageAt(crown, onClump(clump, scaled(direction, roll(0.95, 1.12))), direction, clump.lightness - 0.04),
  );
}

/** Diamonds that lie on a clump like shingles and lift their tips. Each has the light of the place where it grows. */
function leavesOf(crown: Crown, clump: Clump, leafMeters: number, roll: Roll): Solid[] {
  return Array.from({ length: LEAVES_PER_CLUMP }, (_, index) => {
    const outward = bearing(index * GOLDEN_ANGLE + roll(-0.3, 0.3), 1 - (1.9 * (index + 0.5)) / LEAVES_PER_CLUMP);
    const middle = onClump(clump, scaled(outward, roll(0.95, 1.12)));
    const facing = unit(moved(outward, bearing(roll(0, FULL_TURN), roll(-0.3, 1)), 0.85));
    const across = unit(crossOf(facing, bearing(roll(0, FULL_TURN), roll(-1, 1))));
    const along = crossOf(facing, across);
    const size = leafMeters * roll(0.75, 1.25);
    const light = foliageAt(crown, middle, mixed(outward, facing, 0.4), clump.lightness + roll(-0.03, 0.13));
    const vertices = [0, 1, 2, 3].map((corner) => {
      const radians = (corner * FULL_TURN) / 4;
      return { ...light, at: moved(moved(middle, across, 0.62 * size * cos(radians)), along, size * sin(radians)) };
    });
    return { vertices, indices: [0, 1, 2, 0, 2, 3], tissue: TISSUE.leaf };
  });
}

/** How far from the crown's centre a ray leaves the last clump that it passes through. */
function reachToward({ centre, clumps }: Crown, direction: Triple): number {
  const exits = clumps.map((clump) => {
    const offset = moved(clump.centre, centre, -1);
    const along = dotOf(offset, direction);
    const halfChordSquared = clump.radius * clump.radius - dotOf(offset, offset) + along * along;
    return halfChordSquared > 0 ? along + Math.sqrt(halfChordSquared) : 0;
  });
  return Math.max(...exits);
}

function skinOf(crown: Crown, grid: BallGrid, roll: Roll): Solid {
  // The flat faces of a coarser skin cut more off the crown, so its corners stand further out.
  const swell = 0.94 + 0.2 / grid.rings;
  return ball(grid, roll(0, FULL_TURN), TISSUE.foliage, (direction) => {
    const [width, height] = crown.radii;
    const onEllipsoid: Triple = [direction[0] * width, direction[1] * height, direction[2] * width];
    const ray = unit(onEllipsoid);
    const reach = Math.max(reachToward(crown, ray), 0.7 * length(...onEllipsoid));
    const [x, y, z] = scaled(ray, reach);
    const at = moved(crown.centre, [swell * x, 0.96 * y, swell * z]);
    return foliageAt(crown, at, direction, roll(-0.16, 0));
  });
}

function woodOf(species: Species, crown: Crown, detail: number, roll: Roll): Solid[] {
  const radius = species.trunkRadiusMeters;
  const bark = species.bark.map(linearOfHex);
  // It reaches a metre into the ground, so that it never floats on a slope.
  const root = { at: scaled(UP, -1), radius: 1.7 * radius, colour: bark[0]! };
  const top = { at: crown.centre, radius: 0.35 * radius, colour: scaled(bark[0]!, 0.4) };
  if (detail >= 2) return [limb([{ ...root, radius: 1.4 * radius }, top], 3)];

  const bow = bearing(roll(0, FULL_TURN));
  const axisAt = (share: number): Triple => moved(scaled(crown.centre, share), bow, 0.8 * share * (1 - share));
  const joints = [0, 0.09, 0.2, 0.24, 0.36, 0.5].map((share, index) => ({
    at: axisAt(share),
    radius: radius * (index === 0 ? 1.45 : 1.05 - 0.7 * share),
    colour: scaled(bark[index % 2]!, 1 - 0.6 * share),
  }));
  const branches = crown.clumps.slice(-BRANCH_COUNT).map(({ centre }) => {
    const fork = axisAt(roll(0.3, 0.45));
    const elbow = moved(mixed(fork, centre, 0.55), UP, -0.15);
    const colour = scaled(bark[0]!, 0.7);
    return limb(
      [fork, elbow, centre].map((at, index) => ({ at, radius: radius * (0.6 - 0.2 * index), colour })),
      4,
    );
  });
  return [limb([root, ...joints, top], 6), ...branches];
}

export function broadleaf(species: Species, variant: number, detail: number, heightShare: number, roll: Roll): Solid[] {
  const crown = crownOf(species, variant, heightShare * species.heightMeters, roll);
  const wood = detail < 4 ? woodOf(species, crown, detail, roll) : [];
  if (detail >= 2) return [skinOf(crown, SKINS[detail - 2]!, roll), ...wood];
  const clumps = crown.clumps.map((clump) => clumpSolid(crown, clump, roll));
  const heart = ball({ rings: 3, sides: 6 }, 0, TISSUE.foliage, (direction) => {
    const [width, height] = scaled(crown.radii, HEART_SHARE);
    return foliageAt(
      crown,
      moved(crown.centre, [width * direction[0], height * direction[1], width * direction[2]]),
      direction,
      -0.15,
    );
  });
  const leaves = detail === 0 ? crown.clumps.flatMap((clump) => leavesOf(crown, clump, species.leafMeters, roll)) : [];
  return [...leaves, ...clumps, heart, ...wood];
}
