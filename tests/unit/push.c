/* Web Push's cryptography and guards. Nothing here opens a connection. */
#include "daemon/base/push_crypto.h"
#include "daemon/base/push_service.h"
#include "daemon/store/settings.h"
#include "tests/support/test.h"

/* The example in section 5 of RFC 8291. */
#define SENDER "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
#define BROWSER                                                                                    \
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
#define AUTH "BTBZMqHH6r4Tts7J_aSIgg"
#define SALT "DGv6ra1nlYgDCS1FRnbzlw"

static void the_example_of_rfc_8291_comes_out_byte_for_byte(void **fixture)
{
    g_autoptr(GBytes) body =
        push_encrypt_with(SENDER, SALT, BROWSER, AUTH, "When I grow up, I want to be a watermelon");
    g_autofree char *text = g_base64_encode(g_bytes_get_data(body, NULL), g_bytes_get_size(body));
    assert_string_equal(g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_'),
                        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
                        "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
                        "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
}

static void each_message_has_its_own_salt_and_key_and_fits_one_record(void **fixture)
{
    g_autofree char *text = g_strnfill(PUSH_LONGEST_TEXT + 1, 'a');
    assert_null(push_encrypt(BROWSER, AUTH, text));
    g_autoptr(GBytes) first = push_encrypt(BROWSER, AUTH, text + 1);
    g_autoptr(GBytes) second = push_encrypt(BROWSER, AUTH, text + 1);
    assert_int_equal(g_bytes_get_size(first), 4096);
    const char *a = g_bytes_get_data(first, NULL), *b = g_bytes_get_data(second, NULL);
    assert_memory_not_equal(a, b, 16);
    assert_memory_not_equal(a + 21, b + 21, 65);
}

static void only_a_point_on_the_curve_and_sixteen_bytes_are_keys(void **fixture)
{
    assert_true(push_keys_are_valid(BROWSER, AUTH));
    assert_true(push_keys_are_valid(BROWSER "=", AUTH "=="));
    char off_curve[] = BROWSER;
    off_curve[10] = 'A';
    assert_false(push_keys_are_valid(off_curve, AUTH));
    assert_false(push_keys_are_valid(BROWSER "AAAA", AUTH));
    assert_false(push_keys_are_valid(BROWSER, "AAAA"));
    assert_false(push_keys_are_valid(NULL, AUTH));
    assert_false(push_keys_are_valid(BROWSER, NULL));
}

static void assert_reach(const char *endpoints, char *const *extra, PushReach expected)
{
    g_auto(GStrv) list = g_strsplit(endpoints, " ", -1);
    for (char **endpoint = list; *endpoint; endpoint++)
        if (push_reach(*endpoint, extra) != expected)
            fail_msg("%s", *endpoint);
}

static void only_known_hosts_are_push_services(void **fixture)
{
    assert_reach(
        "https://fcm.googleapis.com/fcm/send/a:b https://web.push.apple.com:443/a "
        "https://updates.push.services.mozilla.com/a https://DB5.notify.windows.com/?a=%2b",
        NULL, REACH_PUBLIC);
    assert_reach(
        "http://fcm.googleapis.com/a https://fcm.googleapis.com:444/a fcm.googleapis.com/a "
        "https://fcm.googleapis.com.example.test/ https://xfcm.googleapis.com/ "
        "https://xpush.apple.com/ https://.push.apple.com/ https://a@fcm.googleapis.com/ "
        "https://fcm.googleapis.com@example.test/ https://example.test/.push.apple.com "
        "https://example.test#.push.apple.com https://example.test\\.push.apple.com/ "
        "https://127.0.0.1/ https://[::1]/ https://localhost/ file:///a "
        "ftp://fcm.googleapis.com:443/ https://fcm.googleapis.com/a\r\nb:c",
        NULL, REACH_NOTHING);
    g_autofree char *path = g_strnfill(PUSH_LONGEST_ENDPOINT, 'a');
    g_autofree char *too_long = g_strconcat("https://fcm.googleapis.com/", path, NULL);
    assert_reach(too_long, NULL, REACH_NOTHING);
}

static void the_settings_add_hosts_and_plain_http_only_on_loopback(void **fixture)
{
    g_autoptr(Settings) settings = settings_new();
    assert_true(settings_set(settings, "push.extra_hosts",
                             "Push.Example.test:443, 127.0.0.1:81 [::1]:82,10.0.0.1:80", NULL));
    char *const *extra = settings->push.extra_hosts;
    assert_reach("https://push.example.test/a https://10.0.0.1:80/a", extra, REACH_ANY);
    assert_reach("http://127.0.0.1:81/a http://[::1]:82/a", extra, REACH_LOOPBACK);
    assert_reach("http://127.0.0.1:82/a http://10.0.0.1/a http://push.example.test:443/a", extra,
                 REACH_NOTHING);
    assert_false(settings_set(settings, "push.extra_hosts", "push.example.test", NULL));
    assert_false(settings_set(settings, "push.extra_hosts", "push.example.test:65536", NULL));
    assert_false(settings_set(settings, "push.extra_hosts", "https://push.example.test:1", NULL));
}

static void assert_may_connect(PushReach reach, const char *addresses, bool expected)
{
    g_auto(GStrv) list = g_strsplit(addresses, " ", -1);
    for (char **text = list; *text; text++) {
        g_autoptr(GInetAddress) address = g_inet_address_new_from_string(*text);
        if (!address || push_may_connect(reach, address) != expected)
            fail_msg("%s", *text);
    }
}

static void a_known_host_must_have_a_public_address(void **fixture)
{
    assert_may_connect(REACH_PUBLIC, "17.0.0.1 172.32.0.1 100.128.0.1 2a00::1 64:ff9b::17.0.0.1",
                       true);
    assert_may_connect(REACH_PUBLIC,
                       "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.255.255 "
                       "192.168.1.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 ff02::1 "
                       "::ffff:10.0.0.1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2001::1",
                       false);
    assert_may_connect(REACH_LOOPBACK, "127.0.0.1 ::1", true);
    assert_may_connect(REACH_LOOPBACK, "10.0.0.1 17.0.0.1", false);
    assert_may_connect(REACH_ANY, "10.0.0.1", true);
    assert_may_connect(REACH_NOTHING, "17.0.0.1", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_of_rfc_8291_comes_out_byte_for_byte),
        cmocka_unit_test(each_message_has_its_own_salt_and_key_and_fits_one_record),
        cmocka_unit_test(only_a_point_on_the_curve_and_sixteen_bytes_are_keys),
        cmocka_unit_test(only_known_hosts_are_push_services),
        cmocka_unit_test(the_settings_add_hosts_and_plain_http_only_on_loopback),
        cmocka_unit_test(a_known_host_must_have_a_public_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
