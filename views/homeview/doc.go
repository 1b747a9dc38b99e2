// Package homeview renders the Home page.
package homeview
