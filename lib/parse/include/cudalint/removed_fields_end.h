// Ends what removed_fields_begin.h began.

#undef asyncEngineCount
