"""The rules that several of the mall's services share, each written once."""
