/* What the club says about itself, and the organiser's page for changing it. A visitor also gets it
 * on the first page, in sign_in.c. */
#include "daemon/club/front_page.h"
#include "daemon/query/front_page.h"
#include "daemon/view/logo.h"
#include "daemon/web/dispatch.h"

static json_t *front_page(Request *request, GError **error)
{
    return answer_as("front", query_front_page(request_read(request)));
}

static json_t *front_answer(Request *request, GError **error)
{
    json_t *front = query_front_page(request_read(request));
    json_object_del(front, "paragraphs");
    json_object_del(front, "contact_in_url");
    return front;
}

/* A refused form keeps what was typed. */
static void fill_form(Request *request, json_t *data)
{
    json_t *form = params_typed(request);
    json_object_update_missing(form, json_object_get(data, "front"));
    json_object_set_new(data, "form", form);
}

static bool show_logo(Request *request, GError **error)
{
    if (!respond_bytes(request, "image/png", query_logo(request_read(request), error)))
        return false;
    if (request_query(request, "v"))
        respond_header(request, "Cache-Control", "max-age=86400");
    return true;
}

/* A program may leave a field out to keep it, but a form's empty field removes it. */
static bool read_texts(Request *request, GError **error)
{
    json_object_update_new(request->params.values, params_typed(request));
    return true;
}

static bool save(WriteTx *tx, Params *params, GError **error)
{
    return club_front_page_set(tx, params_optional(params, "text"),
                               params_optional(params, "contact"), error);
}

/* The picture is decoded before the transaction, and reaches the action as base64. */
static bool read_logo(Request *request, GError **error)
{
    const GString *file = request_is_from_program(request) ? body_content(request->body)
                                                           : body_field(request->body, "file", 0);
    g_autoptr(GBytes) png = logo_from_upload(file ? file->str : "", file ? file->len : 0, error);
    if (!png)
        return false;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    params_set(&request->params, "png", json_string(text));
    return true;
}

static bool set_logo(WriteTx *tx, Params *params, GError **error)
{
    gsize size = 0;
    guchar *data = g_base64_decode(params_text(params, "png"), &size);
    g_autoptr(GBytes) png = g_bytes_new_take(data, size);
    params_set(params, "png", NULL);
    return club_logo_set(tx, png, error);
}

static bool remove_logo(WriteTx *tx, Params *params, GError **error)
{
    return club_logo_set(tx, NULL, error);
}

static const Page ABOUT = {"pages/about.html", front_page};
static const Page DESK = {"pages/desk-front-page.html", front_page, fill_form};

const Route routes_front_page[] = {
    {GET, "/about", "/api/about", FOR_ANYONE, .page = &ABOUT, .answer = front_answer},
    {GET, "/logo.png", NULL, FOR_ANYONE, .handler = show_logo},
    {GET, "/desk/front-page", NULL, FOR_ORGANISERS, .page = &DESK},
    {POST, "/desk/front-page", "/api/desk/front-page", FOR_ORGANISERS,
     FIELDS({"text", FIELD_TEXT}, {"contact", FIELD_TEXT}), .read_form = read_texts, .action = save,
     .page = &DESK, .then = "/desk/front-page?done=saved", .answer = front_answer},
    {POST, "/desk/logo", "/api/desk/logo", FOR_ORGANISERS, .body_limit = LOGO_MOST_BYTES,
     .read_form = read_logo, .read_api = read_logo, .action = set_logo, .page = &DESK,
     .then = "/desk/front-page?done=saved", .answer = front_answer},
    {POST, "/desk/logo/remove", "/api/desk/logo/remove", FOR_ORGANISERS, .action = remove_logo,
     .page = &DESK, .then = "/desk/front-page?done=saved", .answer = front_answer},
    {0},
};
