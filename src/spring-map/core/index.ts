export * from './elmos';
export * from './files/on-first-use';
export * from './moves';
export * from './section';
export * from './spring-map';
