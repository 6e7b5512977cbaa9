export * from './fog';
export * from './params';
