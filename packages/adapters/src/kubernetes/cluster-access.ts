/** A bearer token, with the time at which it stops working. */
export interface ExpiringToken {
  readonly token: string;
  readonly expiresAt?: Date;
}

/** How to reach one cluster. Certificates and keys are PEM text, plain or in base64. */
export interface ClusterAccess {
  /** The API server's URL, such as `https://eu.example.com:6443`. It may have a path. */
  readonly server: string;
  /** The authority that signed the server's certificate. Default: Node's own roots. */
  readonly ca?: string;
  /**
   * A bearer token, or a function that fetches one. The function is called again after a 401, and
   * shortly before `expiresAt` or a JSON Web Token's own expiry. Concurrent requests share a call.
   */
  readonly token?: string | (() => string | ExpiringToken | Promise<string | ExpiringToken>);
  /** A client certificate. */
  readonly cert?: string;
  /** The client certificate's private key. */
  readonly key?: string;
  /** The name in the server's certificate, where it is not the URL's host. */
  readonly serverName?: string;
  /** An `http`, `https` or `socks5` URL. Default: as `HTTPS_PROXY` and `NO_PROXY` say. */
  readonly proxy?: string;
  /** Accepts any certificate from the server, so that anyone on the way can read the credentials. */
  readonly insecureSkipTlsVerify?: boolean;
  /** The deadline of each request, and of each call of `token`. Default: 15 s. */
  readonly requestTimeoutMs?: number;
}
