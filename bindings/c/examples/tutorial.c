// A theft, a witness, some gossip and a refused sale.

#include <stdio.h>
#include <stdlib.h>

#include "townsfolk.h"

static void ok(TfStatus status) {
    if (status != TF_OK) {
        fprintf(stderr, "townsfolk: %s\n", tf_last_error());
        exit(1);
    }
}

// One frame. A game would also begin step.tickets here, and finish them when they end.
static void frame(TfWorld world, uint64_t now) {
    TfBatch step;
    const TfNews *news;
    ok(tf_step(world, now, &step));
    ok(tf_news(world, &news, NULL));
    for (size_t n = 0; n < step.news_count; n++) {
        if (news[n].spoken) printf("\"%s\"\n", news[n].text);
    }
}

static void show_regard(TfWorld world) {
    double regard;
    ok(tf_call_number(world, "regard", "{\"who\": 2, \"other\": 1}", &regard));
    printf("Hester %s Wick.\n", regard < 0 ? "thinks ill of" : "has nothing against");
}

int main(void) {
    TfPack pack;
    TfWorld world;
    ok(tf_pack_builtin("standard", &pack));
    ok(tf_world_new(pack, 7, &world));

    ok(tf_call(world, "add_place", "{\"id\": 1, \"name\": \"the bakery\"}", NULL));
    ok(tf_call(world, "spawn", "{\"id\": 1, \"name\": \"Wick\", \"at\": 1}", NULL));
    ok(tf_call(world, "spawn", "{\"id\": 2, \"name\": \"Hester\", \"at\": 1, \"goals\": [\"keep_shop\"]}", NULL));
    ok(tf_call(world, "spawn", "{\"id\": 3, \"name\": \"Agnes\", \"at\": 1}", NULL));

    // Wick steals from Hester, and only Agnes sees it.
    ok(tf_call(world, "report", "{\"kind\": \"steal\", \"actor\": 1, \"target\": 2, \"seen_by\": [3]}", NULL));
    frame(world, 1000);
    show_regard(world);

    ok(tf_call(world, "tell", "{\"teller\": 3, \"listener\": 2}", NULL));
    show_regard(world);

    ok(tf_call(world, "speak", "{\"kind\": \"ask_to_buy\", \"actor\": 1, \"target\": 2}", NULL));
    for (uint64_t now = 2000; now <= 5000; now += 1000) frame(world, now);

    TfBuffer why;
    ok(tf_call_text(world, "opinion_text", "{\"who\": 2, \"other\": 1}", &why));
    puts(why.data);

    tf_buffer_free(&why);
    ok(tf_world_free(world));
    ok(tf_pack_free(pack));
    return 0;
}
