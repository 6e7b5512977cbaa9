/** Where a picture lies on the level. Its top row is north, and `west` and `north` are the x and z of its first pixel's centre. */
export interface PixelGrid {
  readonly width: number;
  readonly height: number;
  readonly west: number;
  readonly north: number;
  readonly pixelWidthMeters: number;
  readonly pixelHeightMeters: number;
}

export function pixelMetersOf({ pixelWidthMeters, pixelHeightMeters }: PixelGrid): number {
  return Math.sqrt(pixelWidthMeters * pixelHeightMeters);
}

/** A ramp from 0 to 1 of this width around an edge, as the shader has it. */
export function softStep(edge: number, value: number, width: number): number {
  return Math.min(Math.max((value - edge) / width + 0.5, 0), 1);
}
