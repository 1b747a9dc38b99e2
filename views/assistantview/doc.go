// Package assistantview renders assistants, with their files, logs, conversations and documents.
package assistantview
