<?php
// The published pages, each in an option of its own.

defined('ABSPATH') || exit;

const PYDWZ_PAGE_OPTION = 'pydwz_page_';
// Earlier releases kept all pages in this one. A page stays there until it is safe in its own.
const PYDWZ_OLD_OPTION = 'pydwz_pages';

function pydwz_page_name($typed) {
    return pydwz_fitting_name(sanitize_title($typed));
}

// An option's name has at most 191 characters.
function pydwz_fitting_name($name) {
    return strlen(PYDWZ_PAGE_OPTION . $name) > 191 ? md5($name) : (string) $name;
}

function pydwz_old_pages() {
    $pages = get_option(PYDWZ_OLD_OPTION) ?: [];
    return array_combine(array_map('pydwz_fitting_name', array_keys($pages)), $pages);
}

function pydwz_page($name) {
    return pydwz_old_pages()[$name] ?? get_option(PYDWZ_PAGE_OPTION . $name, '');
}

function pydwz_page_names() {
    global $wpdb;
    $options = $wpdb->get_col($wpdb->prepare("SELECT option_name FROM $wpdb->options WHERE option_name LIKE %s", $wpdb->esc_like(PYDWZ_PAGE_OPTION) . '%'));
    $own = array_map(fn ($option) => substr($option, strlen(PYDWZ_PAGE_OPTION)), $options);
    $names = array_unique([...$own, ...array_map('strval', array_keys(pydwz_old_pages()))]);
    sort($names, SORT_NATURAL);
    return $names;
}

// Whether the option now has that value. An empty one removes it.
function pydwz_write($option, $value) {
    if (!$value) {
        return get_option($option) === false || delete_option($option);
    }
    return get_option($option) === $value || update_option($option, $value, false);
}

// Without HTML, it deletes the page. Returns whether the database agreed.
function pydwz_store_page($name, $html) {
    $old = pydwz_old_pages();
    if (!pydwz_write(PYDWZ_PAGE_OPTION . $name, $html) || (isset($old[$name]) && !pydwz_write(PYDWZ_OLD_OPTION, array_diff_key($old, [$name => ''])))) {
        return false;
    }
    pydwz_purge_caches($name);
    return true;
}

function pydwz_split_old_option() {
    $refused = array_filter(pydwz_old_pages(), fn ($html, $name) => !pydwz_write(PYDWZ_PAGE_OPTION . $name, $html), ARRAY_FILTER_USE_BOTH);
    pydwz_write(PYDWZ_OLD_OPTION, $refused);
}

// Page caches listen for a post being saved, each to another of these hooks. The post itself stays as it is.
function pydwz_purge_caches($name) {
    foreach (array_filter(array_map('get_post', pydwz_posts_showing($name))) as $post) {
        clean_post_cache($post);
        do_action('transition_post_status', $post->post_status, $post->post_status, $post);
        do_action('edit_post', $post->ID, $post);
        do_action('save_post', $post->ID, $post, true);
    }
}

function pydwz_posts_showing($name) {
    global $wpdb;
    $containing = fn ($text) => $wpdb->get_results($wpdb->prepare("SELECT ID, post_type, post_content FROM $wpdb->posts WHERE post_status = 'publish' AND post_content LIKE %s", '%' . $wpdb->esc_like($text) . '%'));
    $posts = array_filter($containing('pydwz'), fn ($post) => in_array($name, pydwz_pages_in($post->post_content), true));
    // Page builders keep their shortcodes in a post's fields, each in a notation of its own.
    $ids = $wpdb->get_col("SELECT ID FROM $wpdb->posts JOIN $wpdb->postmeta ON post_id = ID WHERE post_status = 'publish' AND meta_value LIKE '%[pydwz %page=%'");
    $seen = [];
    while ($post = array_pop($posts)) {
        if ($post->post_type === 'wp_block' && !isset($seen[$post->ID])) {
            $posts = [...$posts, ...$containing("\"ref\":$post->ID}"), ...$containing("\"ref\":$post->ID,")];
        }
        $seen[$post->ID] = true;
    }
    return array_unique([...array_keys($seen), ...array_map('intval', $ids)]);
}

function pydwz_pages_in($content) {
    preg_match_all('/\[pydwz\s([^\]]*)\]/', $content, $shortcodes);
    preg_match_all('~<!-- wp:pydwz/page (\{.*?\}) /?-->~', $content, $blocks);
    $attributes = [...array_map('shortcode_parse_atts', $shortcodes[1]), ...array_map(fn ($json) => json_decode($json, true), $blocks[1])];
    return array_map(fn ($page) => pydwz_page_name(html_entity_decode($page)), array_filter(array_column($attributes, 'page'), 'is_string'));
}
