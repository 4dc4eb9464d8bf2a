// Reads a push as a push service and a browser would, with none of turnpost's code.
const crypto = require("node:crypto");
const ece = require("http_ece");

const [privateKey, authSecret, body, token, key] = process.argv.slice(2);
const bytes = (text) => Buffer.from(text, "base64url");

const browser = crypto.createECDH("prime256v1");
browser.setPrivateKey(bytes(privateKey));
const text = ece.decrypt(bytes(body), { version: "aes128gcm", privateKey: browser, authSecret });

const [header, claims, signature] = token.split(".");
const [x, y] = [1, 33].map((at) => bytes(key).toString("base64url", at, at + 32));
const signer = { key: { kty: "EC", crv: "P-256", x, y }, format: "jwk", dsaEncoding: "ieee-p1363" };
const signed = crypto.verify(
  "sha256",
  Buffer.from(`${header}.${claims}`),
  signer,
  bytes(signature),
);

console.log(
  JSON.stringify({ message: JSON.parse(text), claims: JSON.parse(bytes(claims)), signed }),
);
