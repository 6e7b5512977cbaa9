// The columns of each table that Sandtable uses, with the value that a missing column or an empty cell takes.
// Those of the saddles and rates are the game's. The game's other tables are not public, so their columns are ours.

export const SADDLE_DEFAULTS = {
  TargetCharacter: 'BP_NPC_Mounts_Horse_C',
  RiderEnduranceDamageModifier: 0,
  MountEnduranceDamageModifier: 0,
  WalkSpeed: 250,
  RunSpeed: 750,
  SprintSpeed: 1200,
  SprintEnduranceDrain: 4,
  EnduranceRegeneration: 10,
  AccelerationProfile: 'Horse_Fast',
  HideMane: false,
  HideTail: false,
};

export const RATE_DEFAULTS = {
  AccelToStationary: 600,
  AccelToWalking: 450,
  AccelToRunning: 700,
  AccelToSprinting: 750,
  LeanTurnRateAccel: 300,
  TargetLeanTurnRate: 60,
  SteepTurnRate: 130,
};

export const ANIMAL_DEFAULTS = {
  WanderWalkSpeed: 130,
  WanderRunSpeed: 420,
  Strength: 10,
  SnowplowRadius: 75,
  SnowplowForward: 120,
  SnowplowHeight: 80,
  HeavyFromSprintShare: 0.5,
  LightKnockback: 380,
  HeavyKnockback: 900,
  KnockbackPower: 30,
  SnowplowDamage: 0.3,
  ImmunitySeconds: 1,
  AttackDamage: 25,
  AttackSeconds: 1.3,
  AttackReach: 130,
  RiderIdles: 'Idle_Sit',
  RiderMount: 'Mount_Swing',
  RiderDismount: 'Dismount_Swing',
  RiderWalk: 'Ride_Sway',
  RiderTrot: 'Ride_Post',
  RiderCanter: 'Ride_Rock',
  RiderGallop: 'Ride_Crouch',
  RiderBrace: 'Brace_Forward',
};

export const WEAPON_DEFAULTS = {
  Shape: 'Sword',
  CanUseWhenMounted: true,
  CanUseInWaterIfMounted: true,
  ItemSwapMounted: 'FromHip',
  ComboTypeMounted: 'OneHanded',
  Damage: 30,
  CollisionOffsetX: 56,
  CollisionOffsetY: 0,
  CollisionOffsetZ: 0,
  CollisionExtentX: 46,
  CollisionExtentY: 8,
  CollisionExtentZ: 8,
};

export const WEAPON_USE_DEFAULTS = { RiderEquip: 'Equip_Hip', EquipSeconds: 0.5 };

export const ATTACK_DEFAULTS = {
  ComboType: 'OneHanded',
  Next: 'None',
  RiderAttack: 'Slash',
  Seconds: 0.8,
  HitStart: 0.35,
  HitEnd: 0.65,
  DamageFactor: 1,
  CollisionExtentScale: 1,
  MinAngleH: -15,
  MaxAngleH: 130,
  MinAngleV: -12,
  MaxAngleV: 12,
  MinCamAngleH: -180,
  MaxCamAngleH: 180,
  MinCamAngleV: -80,
  MaxCamAngleV: 80,
  CameraMode: 'None',
  CameraStart: 0,
  CameraEnd: 0,
};

export const CAMERA_DEFAULTS = { Distance: 830, OffsetSide: 170, Height: -85, Pitch: -12, BlendSeconds: 0.5 };

export type Animal = Readonly<typeof ANIMAL_DEFAULTS>;
export type Weapon = Readonly<typeof WEAPON_DEFAULTS>;
export type Attack = Readonly<typeof ATTACK_DEFAULTS>;
export type CameraPreset = Readonly<typeof CAMERA_DEFAULTS>;

export const ATTACK_MOTIONS = ['Slash', 'Backhand', 'Chop', 'Thrust', 'Couch', 'Shoot'] as const;
export type AttackMotion = (typeof ATTACK_MOTIONS)[number];
