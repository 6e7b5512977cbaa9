/** The rider's animations, by the names that the tables use. */
export const RIDER_CLIPS = {
  idle: ['Idle_Sit', 'Idle_LookAround', 'Idle_Pat'],
  ride: ['Ride_Sway', 'Ride_Post', 'Ride_Rock', 'Ride_Crouch'],
  mount: ['Mount_Swing', 'Mount_Climb'],
  dismount: ['Dismount_Swing', 'Dismount_Slide'],
  equip: ['Equip_Hip', 'Equip_Back'],
  brace: ['Brace_Forward', 'Brace_Back'],
} as const;
export type RiderClip = (typeof RIDER_CLIPS)[keyof typeof RIDER_CLIPS][number] | 'Thrown' | 'OnFoot';

export const WEAPON_SHAPES = ['Sword', 'Mace', 'Axe', 'Spear', 'Lance', 'Bow'] as const;
export type WeaponShape = (typeof WEAPON_SHAPES)[number];
