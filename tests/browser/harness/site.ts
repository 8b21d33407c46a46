// A static server as unhelpful as a real host may be: a sub-path and a strict policy.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const DIST = resolve(ROOT, process.env.LOOPWRIGHT_DIST ?? "dist");

const STRICT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export interface SiteOptions {
  folder?: string;
  /** 0 takes any free port. */
  port?: number;
  /** Begins and ends with a slash. */
  base?: string;
  headers?: Record<string, string>;
  /** Changes each file on its way out, as a `Content-Encoding` header must then say. */
  encode?: (body: Buffer) => Buffer;
}

export interface Site {
  url: string;
  close(): Promise<void>;
}

export async function serve({
  folder = DIST,
  port = 0,
  base = "/tools/loopwright/",
  headers = { "Content-Security-Policy": STRICT_POLICY },
  encode = (body) => body,
}: SiteOptions = {}): Promise<Site> {
  const server = createServer(async (request, response) => {
    // Parsing the address resolves every `..` in it.
    const { pathname } = new URL(`http://127.0.0.1${request.url}`);
    const file = join(folder, pathname.slice(base.length) || "index.html");
    const body = pathname.startsWith(base) && (await readFile(file).catch(() => null));
    const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
    if (body) response.writeHead(200, { ...headers, "Content-Type": type }).end(encode(body));
    else response.writeHead(404).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
