// Package chatview renders chats with the copilot.
package chatview
