-- One file on its way in, or everything that one sync token has sent.
create table private.imports (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    -- The file's, or the sync source's.
    name text not null,
    status text not null check (
        status in ('reading', 'asking', 'report', 'preview', 'storing', 'scoring', 'done', 'undoing', 'rescoring', 'undone', 'failed')
    ),
    -- From 0 to 1, of the step under way.
    progress real not null default 0,
    -- Starts of that step that did not end, so that a file which kills the server is not tried for ever.
    attempts integer not null default 0,
    answers jsonb not null default '{}',
    questions jsonb not null default '[]',
    summary jsonb,
    error text,
    -- A lab report's text, until its rows are confirmed.
    report text,
    -- From an export: the profile to take, and once it is taken, the profile before and after.
    profile jsonb,
    -- For an import into a chart: the practice, and who there last acted on it, as `auth.staff()` gives them.
    practice_id uuid,
    staff jsonb,
    is_sync boolean not null default false,
    is_revoked boolean not null default false,
    stored_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (patient_id, id)
);
create index on private.imports (status) where status in ('reading', 'storing', 'scoring', 'undoing', 'rescoring');

-- What an import read. The newest stored part that speaks for a slot supplies its rows, so parts are kept for as long
-- as their import is: undoing one brings back what the others said.
create table private.import_parts (
    patient_id uuid not null,
    import_id uuid not null,
    id uuid not null default gen_random_uuid(),
    relation text not null,
    columns text[] not null,
    slots text[] not null,
    -- A JSON array.
    rows text not null,
    first_day date,
    last_day date,
    is_verbatim boolean not null,
    stored_at timestamptz,
    primary key (patient_id, import_id, id),
    foreign key (patient_id, import_id) references private.imports on delete cascade
);

-- Much faster than the default, where PostgreSQL was built with it.
do $$
begin
    alter table private.import_parts alter rows set compression lz4, alter slots set compression lz4;
    alter table public.patient_data_entry_values alter stages set compression lz4;
exception when feature_not_supported then
    null;
end $$;
