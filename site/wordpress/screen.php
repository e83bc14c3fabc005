<?php
// Tools, pydwz: where published pages are uploaded, replaced and deleted.

defined('ABSPATH') || exit;

// In bytes, by the setting that imposes each. PHP takes 0 for no limit.
function pydwz_limits() {
    $bytes = fn ($setting) => wp_convert_hr_to_bytes(ini_get($setting));
    return array_filter(['pydwz' => 2 * MB_IN_BYTES, 'upload_max_filesize' => $bytes('upload_max_filesize'), 'post_max_size' => $bytes('post_max_size')], fn ($limit) => $limit > 0);
}

function pydwz_too_large() {
    $limits = pydwz_limits();
    [$setting, $size] = [array_search(min($limits), $limits), size_format(min($limits))];
    return $setting === 'pydwz'
        ? pydwz_say("Die Datei ist zu groß. Eine Seite darf bis zu $size haben.", "the file is too large. A page may have up to $size.")
        : pydwz_say("Die Datei ist zu groß. Dein Server nimmt bis zu $size an ($setting); dein Hoster kann das erhöhen.", "the file is too large. Your server takes up to $size ($setting); your host can raise that.");
}

// Adds, replaces or deletes a page as the form asks. Returns why not, or nothing.
function pydwz_change_pages() {
    // Above post_max_size, PHP drops the whole form, with its nonce.
    if (!$_POST && ($_SERVER['CONTENT_LENGTH'] ?? 0) > (pydwz_limits()['post_max_size'] ?? INF)) {
        return pydwz_too_large();
    }
    check_admin_referer('pydwz');
    if (isset($_POST['delete'])) {
        return pydwz_store_page(pydwz_page_name($_POST['delete']), '') ? '' : pydwz_say('Die Datenbank lehnt das Löschen ab.', 'the database refuses to delete it.');
    }
    $name = pydwz_page_name($_POST['name'] ?? '');
    ['tmp_name' => $file, 'error' => $error, 'size' => $size] = $_FILES['html'] ?? ['tmp_name' => '', 'error' => UPLOAD_ERR_NO_FILE, 'size' => 0];
    if ($error === UPLOAD_ERR_INI_SIZE || $size > min(pydwz_limits())) {
        return pydwz_too_large();
    }
    if ($error && $error !== UPLOAD_ERR_NO_FILE) {
        return pydwz_say("Die Datei kam nicht ganz auf dem Server an (PHP-Fehler $error).", "the file did not arrive whole on the server (PHP error $error).");
    }
    if ($name === '' || !is_uploaded_file($file) || !preg_match('/^\x{FEFF}?\s*(<!doctype html.*)/isu', file_get_contents($file), $found)) {
        return pydwz_say('Es braucht einen Namen und eine HTML-Seite in UTF-8.', 'it takes a name and an HTML page in UTF-8.');
    }
    if (pydwz_page($name) && empty($_POST['replace'])) {
        return pydwz_say('Der Name ist vergeben.', 'the name is taken.');
    }
    // After a slip in the name, the post would go on showing the last round.
    if (!pydwz_page($name) && !empty($_POST['replace'])) {
        return pydwz_say('Es gibt keine Seite mit diesem Namen zu ersetzen.', 'there is no page of that name to replace.');
    }
    return pydwz_store_page($name, $found[1]) ? '' : pydwz_say(
        'Die Datenbank lehnt die Seite ab, vielleicht wegen ihrer Größe (max_allowed_packet). Alles bleibt, wie es war.',
        'the database refuses the page, perhaps for its size (max_allowed_packet). Everything stays as it was.'
    );
}

function pydwz_screen() {
    $is_sent = $_SERVER['REQUEST_METHOD'] === 'POST';
    $refusal = $is_sent ? pydwz_change_pages() : '';
    $notice = $refusal ? pydwz_say('Nicht gespeichert: ', 'Not saved: ') . $refusal : pydwz_say('Gespeichert.', 'Saved.');
    $nonce = wp_nonce_field('pydwz', '_wpnonce', false, false); ?>
    <div class="wrap"><h1>pydwz</h1>
    <?php if ($is_sent) { ?><div class="notice notice-<?= $refusal ? 'error' : 'success' ?>" role="status"><p><?= esc_html($notice) ?></p></div><?php } ?>
    <p><?= pydwz_say('Füge im Editor den Block „DWZ-Rechner“ oder „DWZ-Ergebnisseite“ ein, oder einen Shortcode:', 'In the editor, add the block “DWZ calculator” or “DWZ published page”, or a shortcode:') ?></p>
    <p><code>[pydwz]</code> <code>[pydwz view="tournament"]</code> <code>[pydwz view="season"]</code> <code>[pydwz view="simulator"]</code></p>
    <p><a href="<?= esc_url(plugins_url('embed.html', __FILE__) . pydwz_say('#lang=de', '#lang=en')) ?>"><?= pydwz_say('Shortcode mit Farbe und Sprache zusammenstellen', 'Make a shortcode with colour and language') ?></a></p>
    <h2><?= pydwz_say('Ergebnisseiten', 'Published pages') ?></h2>
    <form method="post" enctype="multipart/form-data"><?= $nonce ?>
        <p><label>Name <input type="text" name="name" required></label> <label><?= pydwz_say('HTML-Datei', 'HTML file') ?> <input type="file" name="html" accept=".html" required></label> <?= esc_html(pydwz_say('bis ', 'up to ') . size_format(min(pydwz_limits()))) ?></p>
        <p><label><input type="checkbox" name="replace"> <?= pydwz_say('Die Seite mit diesem Namen ersetzen', 'Replace the page of that name') ?></label></p>
        <p><button class="button button-primary"><?= pydwz_say('Hochladen', 'Upload') ?></button></p>
    </form>
    <form method="post" onsubmit="return confirm(event.submitter.textContent + ': ' + event.submitter.value + '?')"><?= $nonce ?>
    <?php foreach (pydwz_page_names() as $name) { ?>
        <p><code>[pydwz page="<?= esc_html($name) ?>"]</code> <button class="button-link" name="delete" value="<?= esc_attr($name) ?>"><?= pydwz_say('Löschen', 'Delete') ?></button></p>
    <?php } ?>
    </form>
    <p class="description"><?= pydwz_say('Wer das Plugin löscht, löscht auch diese Seiten. Beim Aktualisieren und Deaktivieren bleiben sie.', 'Deleting the plugin deletes these pages too. Updating or deactivating it keeps them.') ?></p></div>
<?php }
