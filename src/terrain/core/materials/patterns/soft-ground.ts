// The patterns of all ground but rock, as seen from above. Each is a brightness around 0.5.
import { smoothstep } from '../../../../common/maths';
import { cos, sin } from '../../../../common/portable-maths';
import { valueNoise } from '../../../../common/random';
import { cellFinder } from './cells';
import { blankSheet, centred, drawDab, noiseSheet, randomSource, SIDE, texelAt, type Sheet } from './sheet';

const TURN = 2 * Math.PI;

/** Tufts of blades, dark at the root and light at the tip. */
export function turf(): Sheet {
  const sheet = blankSheet(0.38);
  const random = randomSource(1);
  for (let tuft = 0; tuft < 2600; tuft++) {
    const rootX = random(0, SIDE);
    const rootY = random(0, SIDE);
    const lean = random(0, TURN);
    const lightness = random(-0.14, 0.14);
    for (let blade = 0; blade < 5; blade++) {
      const radians = lean + random(-1.2, 1.2);
      const halfLength = random(3.5, 7.5);
      const x = rootX + halfLength * cos(radians);
      const y = rootY + halfLength * sin(radians);
      drawDab(sheet, { x, y, radians, halfLength, halfWidth: 1.2, tail: 0.28 + lightness, head: 0.82 + lightness });
    }
  }
  return centred(sheet);
}

/** Overlapping dabs of the brush, which gather in lighter and darker drifts. */
export function clumps(): Sheet {
  const sheet = blankSheet();
  const drifts = noiseSheet(12, 3, 2);
  const random = randomSource(3);
  for (let dab = 0; dab < 8000; dab++) {
    const x = random(0, SIDE);
    const y = random(0, SIDE);
    const halfLength = random(3, 7.5);
    const value = 0.5 + 0.9 * (drifts[texelAt(x, y)]! - 0.5) + random(-0.22, 0.22);
    drawDab(sheet, {
      x,
      y,
      radians: random(0, TURN),
      halfLength,
      halfWidth: 0.55 * halfLength,
      tail: value,
      head: value,
    });
  }
  return centred(sheet);
}

/** Each stone has a dark rim where it meets the ground, so that it stands out under any sun. */
function scatterStones(sheet: Sheet, count: number, maxTexels: number, seed: number): Sheet {
  const random = randomSource(seed);
  for (let stone = 0; stone < count; stone++) {
    const halfLength = 1.3 + (maxTexels - 1.3) * random() ** 3;
    const halfWidth = halfLength * random(0.6, 0.9);
    const x = random(0, SIDE);
    const y = random(0, SIDE);
    const radians = random(0, TURN);
    const value = random(0.5, 0.95);
    drawDab(sheet, { x, y, radians, halfLength: halfLength + 1.1, halfWidth: halfWidth + 1.1, tail: 0.12, head: 0.36 });
    drawDab(sheet, { x, y, radians, halfLength, halfWidth, tail: value - 0.15, head: value + 0.1 });
  }
  return centred(sheet);
}

export function soil(): Sheet {
  const random = randomSource(4);
  const earth = noiseSheet(20, 3, 5).map((value) => 0.5 + 0.3 * (value - 0.5) + random(-0.05, 0.05));
  return scatterStones(earth, 650, 5.5, 6);
}

export function gravel(): Sheet {
  return scatterStones(blankSheet(0.3), 5500, 7, 7);
}

/** Ripples with a long windward side and a short, shaded lee. They die out in patches. */
export function ripples(): Sheet {
  const bends = noiseSheet(4, 2, 8);
  const strengths = noiseSheet(5, 2, 9);
  const random = randomSource(10);
  const sheet = blankSheet().map((_, texel) => {
    const phase = ((14 * texel) / SIDE / SIDE + 2.2 * bends[texel]!) % 1;
    const profile = smoothstep(0, 0.8, phase) - smoothstep(0.8, 1, phase) - 0.5;
    return 0.5 + 0.42 * profile * smoothstep(0, 0.7, strengths[texel]!) + random(-0.07, 0.07);
  });
  return centred(sheet);
}

/** Two copies a side, which is four times as quick to draw. */
export function cobbles(): Sheet {
  const cellAt = cellFinder({ columns: 7, rows: 10, jitter: 0.55, seed: 11 });
  const half = SIDE / 2;
  const sheet = blankSheet();
  for (let y = 0; y < half; y++) {
    for (let x = 0; x < half; x++) {
      const { cell, borderCells } = cellAt(2 * x, 2 * y);
      const stone = 0.42 + 0.3 * valueNoise(cell, 0, 12) + 0.16 * smoothstep(0.05, 0.3, borderCells);
      sheet[texelAt(x, y)] = 0.1 + (stone - 0.1) * smoothstep(0.025, 0.075, borderCells);
    }
    sheet.copyWithin(y * SIDE + half, y * SIDE, y * SIDE + half);
  }
  return centred(sheet.copyWithin(half * SIDE, 0));
}

/** Rare dots of 1 on 0, which gather in drifts. */
export function flowers(): Sheet {
  const sheet = blankSheet(0);
  const random = randomSource(13);
  for (let drift = 0; drift < 40; drift++) {
    const centreX = random(0, SIDE);
    const centreY = random(0, SIDE);
    for (let flower = 0; flower < 9; flower++) {
      const x = centreX + random(-26, 26);
      const y = centreY + random(-26, 26);
      drawDab(sheet, { x, y, radians: 0, halfLength: 2, halfWidth: 2, tail: 1, head: 1 });
    }
  }
  return sheet;
}
