<?php
/**
 * Plugin Name: pydwz
 * Description: DWZ-Rechner, Turnier, Saison, Simulator und Ergebnisseiten. Shortcode: [pydwz]. Mehr unter Werkzeuge → pydwz.
 * Version: 0.1.0
 * Author: the pydwz contributors
 * License: MIT
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * Update URI: false
 */

defined('ABSPATH') || exit;

// Without allow-same-origin: a page has no access to the site's cookies, storage or documents.
const PYDWZ_SANDBOX = 'allow-scripts allow-modals allow-popups allow-popups-to-escape-sandbox';
// Before a page: it may request nothing, its #links stay in the frame, and it tells fit.js its height.
const PYDWZ_PREAMBLE = <<<'HTML'
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; form-action 'none'">
<base href="about:srcdoc">
<script>{
const report = () => parent.postMessage({ pydwz: "height", height: document.documentElement.offsetHeight + 1 }, "*");
new ResizeObserver(report).observe(document.documentElement);
addEventListener("message", report);
}</script>
HTML;

function pydwz_say($de, $en) {
    return strpos(determine_locale(), 'de') === 0 ? $de : $en;
}

// Not esc_attr: it leaves "&lt;" as it is, so that a page's text would turn into markup.
// Brackets and line breaks would be rewritten by the filters that run after a shortcode.
function pydwz_escape($text) {
    return strtr(htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8'), ['[' => '&#91;', ']' => '&#93;', "\n" => '&#10;', "\r" => '']);
}

add_shortcode('pydwz', function ($given) {
    $keys = array_map('html_entity_decode', array_filter((array) $given, 'is_string', ARRAY_FILTER_USE_KEY));
    $own = ['page' => null, 'link' => '', 'title' => 'pydwz', 'height' => 900];
    ['page' => $page, 'link' => $link, 'title' => $title, 'height' => $height] = $keys + $own;
    $frame = ['title' => $title, 'style' => 'width:100%;border:0;height:' . (absint($height) ?: 900) . 'px'];
    if ($page === null) {
        $options = http_build_query(['embed' => 1] + array_diff_key($keys, $own), '', '&');
        $fragment = ltrim(preg_replace('/^[^#]*#/', '', $link) . "&$options", '&');
        $frame += ['src' => plugins_url('index.html', __FILE__) . "#$fragment", 'allow' => 'clipboard-write; web-share'];
    } elseif ($html = get_option('pydwz_pages', [])[sanitize_title($page)] ?? '') {
        $frame += ['sandbox' => PYDWZ_SANDBOX, 'data-pydwz-page' => '', 'srcdoc' => PYDWZ_PREAMBLE . $html];
    } else {
        return '<p>' . pydwz_escape(pydwz_say("pydwz: Die Seite „{$page}“ gibt es nicht.", "pydwz: There is no page “{$page}”.")) . '</p>';
    }
    wp_enqueue_script('pydwz-fit', plugins_url('fit.js', __FILE__), [], filemtime(__DIR__ . '/fit.js'), true);
    $attributes = array_map(fn ($name) => $name . '="' . pydwz_escape($frame[$name]) . '"', array_keys($frame));
    return '<iframe ' . implode(' ', $attributes) . '></iframe>';
});

// Adds, replaces or deletes a page as the form asks, and says what happened.
function pydwz_change_pages() {
    check_admin_referer('pydwz');
    $pages = get_option('pydwz_pages', []);
    if (isset($_POST['delete'])) {
        unset($pages[sanitize_title($_POST['delete'])]);
    } else {
        $name = sanitize_title($_POST['name'] ?? '');
        $file = $_FILES['html']['tmp_name'] ?? '';
        $html = is_uploaded_file($file) && filesize($file) <= 2 * MB_IN_BYTES ? file_get_contents($file) : '';
        if ($name === '' || !preg_match('/^\x{FEFF}?\s*(<!doctype html.*)/isu', $html, $found)) {
            return pydwz_say('Nicht gespeichert: Es braucht einen Namen und eine HTML-Seite in UTF-8, bis 2 MB.', 'Not saved: it takes a name and an HTML page in UTF-8, up to 2 MB.');
        }
        if (isset($pages[$name]) && empty($_POST['replace'])) {
            return pydwz_say('Nicht gespeichert: Der Name ist vergeben.', 'Not saved: the name is taken.');
        }
        // After a slip in the name, the post would go on showing the last round.
        if (!isset($pages[$name]) && !empty($_POST['replace'])) {
            return pydwz_say('Nicht gespeichert: Es gibt keine Seite mit diesem Namen zu ersetzen.', 'Not saved: there is no page of that name to replace.');
        }
        $pages[$name] = $found[1];
    }
    $saved = $pages === get_option('pydwz_pages') || update_option('pydwz_pages', $pages, false);
    return $saved ? pydwz_say('Gespeichert.', 'Saved.') : pydwz_say('Nicht gespeichert: Die Datenbank lehnt es ab.', 'Not saved: the database refuses it.');
}

// WordPress opens this screen, and so runs its changes, only for those with the capability.
add_action('admin_menu', fn () => add_management_page('pydwz', 'pydwz', 'unfiltered_html', 'pydwz', function () {
    $notice = $_POST ? pydwz_change_pages() : '';
    $nonce = wp_nonce_field('pydwz', '_wpnonce', false, false); ?>
    <div class="wrap"><h1>pydwz</h1>
    <?php if ($notice) { ?><div class="notice notice-info" role="status"><p><?= esc_html($notice) ?></p></div><?php } ?>
    <p><code>[pydwz]</code> <code>[pydwz view="tournament"]</code> <code>[pydwz view="season"]</code> <code>[pydwz view="simulator"]</code></p>
    <p><a href="<?= esc_url(plugins_url('embed.html', __FILE__) . pydwz_say('#lang=de', '#lang=en')) ?>"><?= pydwz_say('Shortcode mit Farbe und Sprache zusammenstellen', 'Make a shortcode with colour and language') ?></a></p>
    <h2><?= pydwz_say('Ergebnisseiten', 'Published pages') ?></h2>
    <form method="post" enctype="multipart/form-data"><?= $nonce ?>
        <p><label>Name <input type="text" name="name" required></label> <label><?= pydwz_say('HTML-Datei', 'HTML file') ?> <input type="file" name="html" accept=".html" required></label></p>
        <p><label><input type="checkbox" name="replace"> <?= pydwz_say('Die Seite mit diesem Namen ersetzen', 'Replace the page of that name') ?></label></p>
        <p><button class="button button-primary"><?= pydwz_say('Hochladen', 'Upload') ?></button></p>
    </form>
    <form method="post" onsubmit="return confirm(event.submitter.textContent + ': ' + event.submitter.value + '?')"><?= $nonce ?>
    <?php foreach (array_keys(get_option('pydwz_pages', [])) as $name) { ?>
        <p><code>[pydwz page="<?= esc_html($name) ?>"]</code> <button class="button-link" name="delete" value="<?= esc_attr($name) ?>"><?= pydwz_say('Löschen', 'Delete') ?></button></p>
    <?php } ?>
    </form></div>
<?php }));
