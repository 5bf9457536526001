// Empty on purpose. A client knows version 7 by the address of this file.
