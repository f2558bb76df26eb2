alter table auth.users
    -- Set once the address is known to be its owner's, because they confirmed it by mail or the operator gave it.
    add column email_confirmed_at timestamptz,
    -- The address to which a confirmation was last mailed. It is either a new one, or `email` itself.
    add column email_to_confirm text,
    add column confirmation_sent_at timestamptz,
    -- Keyed hashes of the code and of the link's token in that mail.
    add column confirmation_code_hash text,
    add column confirmation_link_hash text,
    -- Whether the person has agreed that barcodes may be sent to outside services.
    add column shares_barcodes boolean not null default false;
create index on auth.users (confirmation_code_hash) where confirmation_code_hash is not null;
create index on auth.users (confirmation_link_hash) where confirmation_link_hash is not null;

-- Nothing records who chose the address of an earlier account. The operator has accepted those of staff by giving
-- them their roles, and all the others count as unconfirmed.
update auth.users set email_confirmed_at = created_at where role <> 'patient';

-- Set on a session that a recovery link or code started, until it has been used to choose a password.
alter table auth.sessions add column is_recovery boolean not null default false;

-- Holds its one row once a server that other machines can reach has used this database. Commands learn it from here.
create table auth.public_service (has_begun boolean primary key default true check (has_begun));

-- Tells a source that a password reset ended from one that its owner revoked.
alter table private.imports add column is_revoked_by_reset boolean not null default false;

-- The network address at which the member of staff who made the link had signed in.
alter table auth.practice_invitations add column invited_from text;

-- Who took over each chart, so that a practice can see a claim that was not the patient's.
create table auth.chart_claims (
    id uuid primary key default gen_random_uuid(),
    practice_id uuid not null references auth.practices on delete cascade,
    claimed_by uuid not null references auth.users on delete cascade,
    known_as text not null,
    -- The account's address at the time.
    email text not null,
    invited_by text not null,
    is_from_inviters_network boolean not null,
    claimed_at timestamptz not null default private.now()
);
create index on auth.chart_claims (practice_id, claimed_at);
create index on auth.chart_claims (claimed_by);

-- Each person's own copy of the foods that outside services gave them. Not sharded. The columns are as in
-- `private.foods`, which from here on holds only what everyone may see.
create table private.found_foods (
    patient_id uuid not null references auth.users on delete cascade,
    food_id text not null,
    barcode text,
    words text[] not null,
    search tsvector not null generated always as (array_to_tsvector(words)) stored,
    definition jsonb not null,
    primary key (patient_id, food_id)
);

-- Nothing records who looked an earlier food up, so it goes to those who logged it, favoured it or cooked with it.
create temporary table used_foods on commit drop as
select user_id as patient_id, coalesce(food_id, 'usda:' || usda_fdc_id) as food_id from public.food_logs
union select patient_id, food_id from public.patient_favorite_foods
union select patient_id, jsonb_path_query(ingredients, 'lax $[*]') ->> 'food_id' from public.patient_foods;

insert into private.found_foods (patient_id, food_id, barcode, words, definition)
select patient_id, food_id, barcode, words, definition from private.foods join used_foods using (food_id)
where origin = 'looked_up';

delete from private.foods where origin = 'looked_up';
delete from private.food_lookups;
