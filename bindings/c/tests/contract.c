// Checks the library against the session that Rust recorded, and that misuse is an error.
// Its argument is the folder that the contract's `conformance` example wrote.

#define _POSIX_C_SOURCE 200809L
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "townsfolk.h"

#define CHECK(claim) ((claim) ? (void)0 : fail(__LINE__, #claim))
#define OK(call) CHECK((call) == TF_OK)

static void fail(int line, const char *claim) {
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, claim, tf_last_error());
    exit(1);
}

static char *slurp(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(*size + 1, 1);
    CHECK(fread(data, 1, *size, file) == *size);
    fclose(file);
    return data;
}

static void check_hash_and_free(TfWorld world) {
    size_t size;
    char *expected = slurp("hash.txt", &size);
    TfBuffer hash;
    OK(tf_call_text(world, "state_hash", NULL, &hash));
    CHECK(strcmp(hash.data, expected) == 0);
    tf_buffer_free(&hash);
    free(expected);
    OK(tf_world_free(world));
}

static void the_session_gives_the_same_replies_hash_and_save(TfPack village) {
    TfWorld world;
    TfBuffer reply = {0};
    size_t size;
    OK(tf_world_new(village, 7, &world));
    char *session = slurp("session.tsv", &size);
    for (char *name = strtok(session, "\t"); name; name = strtok(NULL, "\t")) {
        char *arguments = strtok(NULL, "\t"), *expected = strtok(NULL, "\n");
        TfStatus status = tf_call(world, name, arguments, &reply);
        CHECK(expected[0] == '!' ? status != TF_OK : status == TF_OK && !strcmp(reply.data, expected));
        tf_buffer_free(&reply);
    }
    free(session);

    char *theirs = slurp("rust.save", &size);
    OK(tf_save(world, NULL, 0, &reply));
    CHECK(reply.size == size && memcmp(reply.data, theirs, size) == 0);
    FILE *file = fopen("c.save", "wb");
    CHECK(file && fwrite(reply.data, 1, size, file) == size && fclose(file) == 0);
    tf_buffer_free(&reply);
    free(theirs);

    TfWorld replayed;
    OK(tf_recording(world, &reply));
    OK(tf_replay(reply.data, reply.size, TF_ALL, &replayed));
    tf_buffer_free(&reply);
    check_hash_and_free(replayed);
    check_hash_and_free(world);
}

static void what_other_languages_wrote_loads(TfPack village) {
    TfWorld world;
    size_t size;
    glob_t saves;
    CHECK(glob("*.save", 0, NULL, &saves) == 0 && saves.gl_pathc >= 2);
    for (size_t n = 0; n < saves.gl_pathc; n++) {
        char *save = slurp(saves.gl_pathv[n], &size);
        CHECK(tf_load(village, save, size - 1, &world) == TF_BAD_SAVE);
        OK(tf_load(village, save, size, &world));
        check_hash_and_free(world);
        free(save);
    }
    globfree(&saves);
    char *recording = slurp("session.recording", &size);
    OK(tf_replay(recording, size, TF_ALL, &world));
    check_hash_and_free(world);
    free(recording);
}

static TfPack small_pack(void) {
    const char *toml = "[pack]\nname = 'small'\n[verb.shove]\ntakes = ['who: character', 'force: number']\n";
    TfFile file = {"pack.toml", toml, strlen(toml)};
    TfPack pack, copy;
    TfBuffer bundle;
    OK(tf_pack_from_files(&file, 1, &pack));
    OK(tf_pack_to_bytes(pack, &bundle));
    OK(tf_pack_from_bytes(bundle.data, bundle.size, &copy));
    tf_buffer_free(&bundle);
    OK(tf_pack_free(pack));
    return copy;
}

static TfWorld two_people(TfPack pack) {
    TfWorld world;
    OK(tf_world_new(pack, 1, &world));
    OK(tf_call(world, "add_place", "{\"id\": 9}", NULL));
    OK(tf_call(world, "spawn", "{\"id\": 1, \"goals\": [\"keep_shop\"]}", NULL));
    OK(tf_call(world, "spawn", "{\"id\": 2}", NULL));
    return world;
}

static void a_frame_needs_no_json(TfPack pack) {
    TfWorld world = two_people(pack);
    const uint64_t both[] = {1, 2}, places[] = {9, TF_NOTHING};
    uint64_t id;
    double number;
    OK(tf_set_places(world, both, places, 2));
    OK(tf_call_id(world, "place_of", "{\"who\": 2}", &id));
    CHECK(id == TF_NOTHING);
    OK(tf_set_numbers(world, "coins", both, (float[]){3, 4.5f}, 2));
    OK(tf_call_number(world, "fact", "{\"subject\": 2, \"fact\": \"coins\"}", &number));
    CHECK(number == 4.5);
    OK(tf_set_ids(world, "home", both, places, 2));
    OK(tf_call_id(world, "fact", "{\"subject\": 1, \"fact\": \"home\"}", &id));
    CHECK(id == 9);

    TfBatch step;
    uint32_t shove;
    size_t count;
    OK(tf_call(world, "order", "{\"who\": 1, \"step\": \"shove\", \"arguments\": [2, 1.5]}", NULL));
    OK(tf_call(world, "report", "{\"kind\": \"steal\", \"target\": 1, \"seen_by\": [2]}", NULL));
    OK(tf_switch_pack(world, pack));
    OK(tf_verb_index(world, "shove", &shove));
    OK(tf_step(world, 1000, &step));
    CHECK(step.start_count == 1 && step.who[0] == 1 && step.verbs[0] == shove && !step.resumed[0]);
    memcpy(&number, &step.arguments[1], sizeof number);
    CHECK(step.arguments[0] == 2 && number == 1.5 && step.arguments[2] == TF_NOTHING);
    TfBuffer save;
    OK(tf_save(world, NULL, 0, &save));
    for (size_t again = 0; again <= 1; again++) {
        TfWorld copy;
        TfBatch next;
        OK((again ? tf_load : tf_restore)(pack, save.data, save.size, &copy));
        OK(tf_step(copy, 1000, &next));
        CHECK(next.start_count == again && (!again || next.resumed[0]));
        OK(tf_world_free(copy));
    }
    tf_buffer_free(&save);
    OK(tf_finish_all(world, step.tickets, step.start_count, &count));
    CHECK(count == 1);
    OK(tf_tell_all(world, both + 1, both, 1, &count));
    CHECK(count == 1);
    OK(tf_world_free(world));
}

static void text_and_attachments_come_back_unchanged(TfPack pack) {
    TfWorld world = two_people(pack);
    const char *name = "Zo\xc3\xab \"the \\ Bold\"";
    char arguments[128];
    TfBuffer quoted, reply, save;
    OK(tf_quote(name, &quoted));
    snprintf(arguments, sizeof arguments, "{\"subject\": 1, \"name\": %s}", quoted.data);
    OK(tf_call(world, "rename", arguments, NULL));
    OK(tf_call_text(world, "name_of", "{\"subject\": 1}", &reply));
    CHECK(strcmp(reply.data, name) == 0);
    tf_buffer_free(&reply);
    OK(tf_save(world, "a\0b", 3, &save));
    OK(tf_attachment_of(save.data, save.size, &reply));
    CHECK(reply.size == 3 && memcmp(reply.data, "a\0b", 3) == 0);
    tf_buffer_free(&reply);
    tf_buffer_free(&quoted);
    tf_buffer_free(&save);
    OK(tf_world_free(world));
}

static void misuse_is_an_error(TfPack pack) {
    TfWorld world = two_people(pack);
    CHECK(tf_call(world, NULL, NULL, NULL) == TF_BAD_CALL);
    CHECK(tf_call(world, "spawn", "{", NULL) == TF_BAD_CALL);
    CHECK(tf_call(world, "spawn", "\xff", NULL) == TF_BAD_CALL);
    CHECK(tf_call(world, "spwan", NULL, NULL) == TF_BAD_CALL && strstr(tf_last_error(), "`spawn`"));
    CHECK(tf_call(world, "spawn", "{\"id\": 1}", NULL) == TF_ID_TAKEN);
    CHECK(tf_call(world, "kill", "{\"who\": 8}", NULL) == TF_UNKNOWN_ID);
    CHECK(tf_call_number(world, "kill", "{\"who\": 1}", NULL) == TF_WRONG_TYPE);
    CHECK(tf_call_flag(world, "fact", "{\"subject\": 1, \"fact\": \"coins\"}", NULL) == TF_WRONG_TYPE);
    CHECK(tf_finish_all(world, NULL, 3, NULL) == TF_BAD_CALL);
    CHECK(tf_verb_index(world, "juggle", NULL) == TF_UNKNOWN_NAME);
    CHECK(tf_pack_load("no such folder", NULL) == TF_BAD_PACK);
    OK(tf_step(world, 5, NULL));
    CHECK(tf_step(world, 4, NULL) == TF_TIME_WENT_BACK);

    OK(tf_world_free(world));
    TfWorld next = two_people(pack);
    CHECK(tf_step(world, 9, NULL) == TF_STALE_HANDLE);
    CHECK(tf_world_free(world) == TF_STALE_HANDLE);
    CHECK(tf_step((TfWorld){pack.handle}, 9, NULL) == TF_STALE_HANDLE);
    CHECK(tf_world_new((TfPack){0}, 1, NULL) == TF_STALE_HANDLE);
    OK(tf_world_free((TfWorld){0}));
    OK(tf_world_free(next));
}

static void *step_until_freed(void *world) {
    TfStatus status;
    for (int n = 0; n < 1000 && (status = tf_step(*(TfWorld *)world, 1, NULL)) == TF_OK; n++) {}
    CHECK(status == TF_OK || status == TF_STALE_HANDLE);
    return NULL;
}

static void a_world_may_be_freed_while_another_thread_uses_it(TfPack pack) {
    TfWorld world = two_people(pack);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, step_until_freed, &world) == 0);
    OK(tf_world_free(world));
    CHECK(pthread_join(thread, NULL) == 0);
}

int main(int count, char **arguments) {
    CHECK(count == 2 && chdir(arguments[1]) == 0);
    TfPack village, small = small_pack();
    OK(tf_pack_builtin("village", &village));
    the_session_gives_the_same_replies_hash_and_save(village);
    what_other_languages_wrote_loads(village);
    a_frame_needs_no_json(small);
    text_and_attachments_come_back_unchanged(small);
    misuse_is_an_error(small);
    a_world_may_be_freed_while_another_thread_uses_it(small);
    OK(tf_pack_free(village));
    OK(tf_pack_free(small));
    printf("C %s: every check passed\n", tf_version());
    return 0;
}
