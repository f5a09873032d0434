// Prisma's client. A schema gives it a delegate for each model.

// module: @prisma/client

export declare class PrismaClient {
  $extends(extension: any): this;
  $transaction<R>(work: (client: PrismaClient) => Promise<R>): Promise<R>;
}

export interface Delegate<T> {
  __model__: T;
  create(args: any): Promise<T>;
  createManyAndReturn(args: any): Promise<T[]>;
  delete(args: any): Promise<T>;
  findFirst(args?: any): Promise<T>;
  findFirstOrThrow(args?: any): Promise<T>;
  findMany(args?: any): Promise<T[]>;
  findUnique(args: any): Promise<T>;
  findUniqueOrThrow(args: any): Promise<T>;
  update(args: any): Promise<T>;
  upsert(args: any): Promise<T>;
}
