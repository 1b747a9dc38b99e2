// Package settingsview renders the Settings pages.
package settingsview
