<?php
// WordPress runs this when the plugin is deleted, but not when it is deactivated or replaced.

defined('WP_UNINSTALL_PLUGIN') || exit;

require_once __DIR__ . '/pages.php';

function pydwz_delete_pages() {
    $names = pydwz_page_names();
    delete_option(PYDWZ_OLD_OPTION);
    foreach ($names as $name) {
        pydwz_store_page($name, '');
    }
}

if (is_multisite()) {
    foreach (get_sites(['fields' => 'ids', 'number' => 0]) as $pydwz_site) {
        switch_to_blog($pydwz_site);
        pydwz_delete_pages();
        restore_current_blog();
    }
} else {
    pydwz_delete_pages();
}
