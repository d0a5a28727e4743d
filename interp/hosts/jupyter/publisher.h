/* What every client of the kernel sees. Printed text is gathered, so that a loop of prints costs
 * few messages. Any thread may call these. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_PUBLISHER_H
#define TSR_INTERP_HOSTS_JUPYTER_PUBLISHER_H

#include "interp/hosts/jupyter/message.h"
#include "interp/print/console.h"

#include <pthread.h>

typedef struct {
    Connection *connection;
    pthread_mutex_t lock;
    /* The text that waits, with its stream and the request that printed it. */
    Text gathered;
    Stream stream;
    const Message *cause;
} Publisher;

/* Sends the gathered text, and then this JSON object. */
void publish(Publisher *publisher, const Message *cause, const char *type, const char *content);

/* Borrows `cause` until the next publish. */
void publish_text(Publisher *publisher, const Message *cause, Stream stream, Bytes text);

void publish_gathered(Publisher *publisher);

/* Every request is served between a busy and an idle. */
void publish_state(Publisher *publisher, const Message *cause, bool is_busy);

#endif
