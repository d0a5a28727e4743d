/* All that the kernel asks of ZeroMQ and libsodium, which are loaded on first use. A socket is for
 * one thread at a time. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_TRANSPORT_H
#define TSR_INTERP_HOSTS_JUPYTER_TRANSPORT_H

#include "ops/base/bytes.h"

typedef enum { SOCKET_ROUTER, SOCKET_PUBLISHER, SOCKET_REPLIER } SocketKind;

enum { SIGNATURE_DIGITS = 64, MOST_AWAITED = 2 };

typedef struct {
    void *(*open)(Context *ctx); /* Gives what owns the sockets. */
    void (*close)(void *owner);  /* After their own `unbind`. Waits a moment for what is unsent. */
    void *(*bind)(Context *ctx, void *owner, SocketKind kind, const char *address);
    void (*unbind)(void *socket);

    /* The position of a socket that has a message, or -1 after the time or a signal. */
    int (*wait)(void *const *sockets, int count, int milliseconds);

    /* These two move one frame of a message, and never wait. */
    bool (*receive)(void *socket, Text *frame, bool *has_more);
    void (*send)(void *socket, Bytes frame, bool has_more);

    /* The HMAC-SHA256 of the parts, in hexadecimal. */
    void (*sign)(Bytes key, const Bytes *parts, int count, char signature[SIGNATURE_DIGITS + 1]);
    int (*compare_secrets)(const void *a, const void *b, size_t length); /* 0 if they are equal. */
    void (*fill_randomly)(void *bytes, size_t length);
} Transport;

/* NULL if a library is missing. The error names its package. */
const Transport *transport_load(Context *ctx);

#endif
