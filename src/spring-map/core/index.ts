export * from './elmos';
export * from './moves';
export * from './section';
export * from './spring-map';
